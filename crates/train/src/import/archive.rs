//! Unpacking what OpenBench hands out: a tar of packed files. Contents decide, and names do not.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use torre_game::input;

use crate::TrainError;

const TAR_MARK: &[u8] = b"ustar";
const TAR_MARK_AT: usize = 257;

type Visitor<'a> = dyn FnMut(&Path, &mut dyn BufRead) -> Result<(), TrainError> + 'a;

/// Shows `visit` the name and the contents of each plain file in `path`.
pub(super) fn read(path: &Path, visit: &mut Visitor<'_>) -> Result<(), TrainError> {
    let name = if path == "-" { Path::new("standard input") } else { path };
    let mut source = input::open(path).map_err(TrainError::at(name))?;
    let mut head = Vec::new();
    let mut start = source.by_ref().take((TAR_MARK_AT + TAR_MARK.len()) as u64);
    start.read_to_end(&mut head).map_err(TrainError::at(name))?;
    let whole = head.as_slice().chain(source);
    if head.get(TAR_MARK_AT..) != Some(TAR_MARK) {
        return visit(name, &mut BufReader::new(whole));
    }
    for member in tar::Archive::new(whole).entries().map_err(TrainError::at(name))? {
        let member = member.map_err(TrainError::at(name))?;
        let name = name.join(member.path().map_err(TrainError::at(name))?);
        visit(&name, &mut BufReader::new(input::unpack(member).map_err(TrainError::at(&name))?))?;
    }
    Ok(())
}
