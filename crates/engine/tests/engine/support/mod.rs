use std::rc::Rc;

use mustsee_api::{Open, Overview, Query};
use mustsee_engine::{Engine, Input, SilentReporter};

pub fn ask<Q: Query>(engine: &Engine, query: Q) -> Result<Q::Answer, String> {
    answer(engine, query, Vec::new())
}

pub fn open(
    engine: &Engine,
    bundle: u32,
    files: impl IntoIterator<Item = (String, impl Into<Vec<u8>>)>,
) -> Overview {
    let files: Vec<(String, Vec<u8>)> = files.into_iter().map(|(path, bytes)| (path, bytes.into())).collect();
    let alone = files.len() == 1;
    let inputs = files.into_iter().map(|(path, bytes)| Input {
        path,
        size: bytes.len() as u64,
        bytes: Rc::new(bytes),
        alone,
    });
    answer(engine, Open { bundle, example: None, cluster: 0, attachments: 0 }, inputs.collect()).unwrap()
}

pub fn answer<Q: Query>(engine: &Engine, query: Q, inputs: Vec<Input>) -> Result<Q::Answer, String> {
    pollster::block_on(engine.answer(query.into(), inputs, &SilentReporter))
        .map(|json| serde_json::from_str(&json).unwrap())
}
