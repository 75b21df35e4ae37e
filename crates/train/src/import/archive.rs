//! Unpacking what OpenBench hands out: a tar of files in bzip2. Contents decide, and names do not.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use bzip2::read::MultiBzDecoder;

use crate::TrainError;

const BZIP2_MARK: &[u8] = b"BZh";
const TAR_MARK: &[u8] = b"ustar";
const TAR_MARK_AT: usize = 257;
/// A tar in bzip2 of files in bzip2.
const MOST_LAYERS: u32 = 3;

type Visitor<'a> = dyn FnMut(&Path, &mut dyn BufRead) -> Result<(), TrainError> + 'a;

/// Shows `visit` the name and the contents of each plain file in `path`.
pub(super) fn read(path: &Path, visit: &mut Visitor<'_>) -> Result<(), TrainError> {
    if path == "-" {
        return unpack(Path::new("standard input"), &mut io::stdin().lock(), MOST_LAYERS, visit);
    }
    unpack(path, &mut File::open(path).map_err(TrainError::at(path))?, MOST_LAYERS, visit)
}

fn unpack(
    name: &Path,
    input: &mut dyn Read,
    layers: u32,
    visit: &mut Visitor<'_>,
) -> Result<(), TrainError> {
    let mut head = Vec::new();
    let mut start = input.take((TAR_MARK_AT + TAR_MARK.len()) as u64);
    start.read_to_end(&mut head).map_err(TrainError::at(name))?;
    let input = head.as_slice().chain(input);
    if layers > 0 && head.starts_with(BZIP2_MARK) {
        unpack(name, &mut MultiBzDecoder::new(input), layers - 1, visit)
    } else if layers > 0 && head.get(TAR_MARK_AT..) == Some(TAR_MARK) {
        for member in tar::Archive::new(input).entries().map_err(TrainError::at(name))? {
            let mut member = member.map_err(TrainError::at(name))?;
            let member_name = name.join(member.path().map_err(TrainError::at(name))?);
            unpack(&member_name, &mut member, layers - 1, visit)?;
        }
        Ok(())
    } else {
        visit(name, &mut BufReader::new(input))
    }
}
