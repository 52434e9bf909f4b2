use std::path::Path;
use std::process::{Command, Output, Stdio};

pub fn mustsee(arguments: &[&str], folder: &Path, input: Stdio) -> Output {
    Command::new(env!("CARGO_BIN_EXE_mustsee"))
        .args(arguments)
        .current_dir(folder)
        .stdin(input)
        .output()
        .unwrap()
}

/// A folder that holds the examples as `broken/` and `working/`.
pub fn examples() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, sketch) in [("broken", mustsee_example::broken()), ("working", mustsee_example::working())] {
        for (path, text) in sketch.files() {
            let path = folder.path().join(name).join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
    }
    folder
}
