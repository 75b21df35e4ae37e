//! The hash table as a file, for analysis that outlasts a run.
//!
//! The file is pairs of little-endian 64-bit words. The first pair is the signature `TorreTab` and
//! the version, and the second is the fingerprint of the rules and the number of entries. Each
//! entry is then its key and its packed data. The last pair is a checksum of all those, and zero.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::Path;

use torre_game::output::Output;
use torre_game::{Memory, mix_seed};

use super::table::TranspositionTable;
use crate::files;

const SIGNATURE: &[u8; 8] = b"TorreTab";
const VERSION: u64 = 1;

type Pair = [u64; 2];

impl Memory for TranspositionTable {
    fn save(&self, path: &Path) -> io::Result<()> {
        let count = self.contents().count() as u64;
        // An empty table would only wipe out an earlier analysis.
        if count == 0 {
            return Err(io::Error::other("the hash table is empty, so nothing is saved"));
        }
        let mut output = Output::claim(path, &[], "a hash table", |it| it.starts_with(SIGNATURE))
            .map_err(|error| io::Error::other(error.cause))?;
        let header = [[u64::from_le_bytes(*SIGNATURE), VERSION], [self.rules(), count]];
        let mut checksum = 0;
        for pair in header.into_iter().chain(self.contents()) {
            checksum = pair.into_iter().fold(checksum, mix_seed);
            write_pair(&mut output, pair)?;
        }
        write_pair(&mut output, [checksum, 0])?;
        output.publish().map_err(|error| io::Error::other(error.cause))
    }

    fn load(&mut self, path: &Path) -> io::Result<()> {
        // The file may be too large to hold, so it is read twice: only a whole one replaces the table.
        let rules = read(path, |_| {})?;
        self.begin_loading(rules);
        read(path, |entry| self.restore(entry)).map(drop)
    }
}

fn write_pair(output: &mut impl Write, pair: Pair) -> io::Result<()> {
    output.write_all(pair.map(u64::to_le_bytes).as_flattened())
}

fn read_pair(input: &mut impl Read) -> io::Result<Pair> {
    let mut bytes = [[0; 8]; 2];
    input.read_exact(bytes.as_flattened_mut()).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => io::Error::other("it is too short to be a whole hash table"),
        _ => error,
    })?;
    Ok(bytes.map(u64::from_le_bytes))
}

/// Shows `visit` each entry, and gives the fingerprint of their rules.
fn read(path: &Path, mut visit: impl FnMut(Pair)) -> io::Result<u64> {
    let mut input = BufReader::new(files::open(path)?);
    let [signature, version] = read_pair(&mut input)?;
    if signature.to_le_bytes() != *SIGNATURE {
        return Err(io::Error::other("not a hash table that Torre saved"));
    }
    if version != VERSION {
        let cause =
            format!("a hash table of version {version}; this Torre reads version {VERSION}");
        return Err(io::Error::other(cause));
    }
    let [rules, count] = read_pair(&mut input)?;
    let mut checksum = [signature, version, rules, count].into_iter().fold(0, mix_seed);
    for _ in 0..count {
        let entry = read_pair(&mut input)?;
        checksum = entry.into_iter().fold(checksum, mix_seed);
        visit(entry);
    }
    if read_pair(&mut input)? == [checksum, 0] {
        Ok(rules)
    } else {
        Err(io::Error::other("the hash table is damaged"))
    }
}
