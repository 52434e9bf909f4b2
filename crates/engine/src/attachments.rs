//! Puts what a user added to a capture beside it, in a folder of its own.

use std::hash::Hasher;
use std::rc::Rc;

use mustsee_api::ATTACHED;
use mustsee_bundle::{Input, read_up_to};
use twox_hash::XxHash64;

const HEAD_BYTES: usize = 64 << 10;

/// The last `count` of `inputs` are attachments. The rest get the paths that they would have alone.
pub fn arranged(mut inputs: Vec<Input>, count: usize) -> Vec<Input> {
    let attachments = inputs.split_off(inputs.len().saturating_sub(count));
    if let ([only], [_, ..]) = (&mut inputs[..], &attachments[..]) {
        only.alone = true;
    }
    inputs.extend(attachments.into_iter().map(|input| {
        // Pins name a file by its path, so that must not depend on the order in which files were added.
        let (mut head, mut hasher) = (Vec::new(), XxHash64::with_seed(input.size));
        // The reader lists a file that cannot be read.
        let _ = read_up_to(&*input.bytes, 0, HEAD_BYTES, &mut head);
        hasher.write(&head);
        Input {
            path: format!("{ATTACHED}{:06x}/{}", hasher.finish() >> 40, input.path),
            alone: false,
            ..input
        }
    }));
    inputs
}

pub fn input_of((path, text): (String, String)) -> Input {
    Input { path, size: text.len() as u64, bytes: Rc::new(text.into_bytes()), alone: false }
}
