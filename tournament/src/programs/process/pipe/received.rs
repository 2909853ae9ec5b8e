/// What has come from a program, and has not yet been used.
#[derive(Default)]
pub struct Received {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub has_ended: bool,
}
