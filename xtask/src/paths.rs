//! Where the artefacts are written.

pub const SITE: &str = "dist/site";

pub const COMMAND_LINE: &str = "dist/mustsee";

pub const SINGLE_FILE: &str = "dist/mustsee.html";
