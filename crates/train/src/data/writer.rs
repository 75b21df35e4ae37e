//! Adding games to a data file.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{Header, PackedGame, Reader};
use crate::TrainError;

/// The only writer of a file. The system frees its lock however the run ends.
pub(crate) struct Writer {
    path: PathBuf,
    file: File,
}

impl Writer {
    /// Starts the file, or resumes it: shows `recall` the games that it has, and drops the one
    /// that a kill may have torn.
    pub(crate) fn open(
        path: &Path,
        header: &Header,
        recall: impl FnMut(&PackedGame),
    ) -> Result<Self, TrainError> {
        let mut writer =
            Self { path: path.to_owned(), file: lock(path).map_err(TrainError::at(path))? };
        if writer.file.metadata().map_err(TrainError::at(path))?.len() == 0 {
            writer.start(header).map_err(TrainError::at(path))?;
        } else {
            writer.resume(header, recall)?;
        }
        Ok(writer)
    }

    fn start(&mut self, header: &Header) -> io::Result<()> {
        let header = header.to_file_start()?;
        self.file.set_len(0)?;
        self.file.rewind()?;
        self.file.write_all(&header)
    }

    fn resume(
        &mut self,
        header: &Header,
        mut recall: impl FnMut(&PackedGame),
    ) -> Result<(), TrainError> {
        let path = &self.path;
        let mut reader = Reader::over(self.file.try_clone().map_err(TrainError::at(path))?, path)?;
        if let Some(difference) = reader.header.difference(header) {
            // A run that failed before its first game has left nothing to keep.
            if reader.offset == reader.end {
                return self.start(header).map_err(TrainError::at(&self.path));
            }
            let cause = format!("holds a different run: {difference}. Choose another file");
            return Err(TrainError::at(path)(cause));
        }
        reader.forgives_cut = true;
        while let Some(record) = reader.read()? {
            recall(&record);
        }
        self.file.set_len(reader.offset).map_err(TrainError::at(path))?;
        self.file.seek(SeekFrom::End(0)).map(drop).map_err(TrainError::at(path))
    }

    /// Hands the game to the system in one piece, so that a kill cannot lose it.
    pub(crate) fn append(&mut self, record: &PackedGame) -> Result<(), TrainError> {
        let written = record.to_frame().and_then(|frame| self.file.write_all(&frame));
        written.map_err(TrainError::at(&self.path))
    }

    pub(crate) fn close(self) -> Result<(), TrainError> {
        self.file.sync_all().map_err(TrainError::at(&self.path))
    }
}

impl Drop for Writer {
    /// Closing the file is not enough while a child that is being started has a copy of it.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

fn lock(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("not a plain file"));
    }
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(io::Error::other("in use by another run")),
        Err(TryLockError::Error(error)) => Err(error),
    }
}
