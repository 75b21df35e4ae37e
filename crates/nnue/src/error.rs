//! Why a network cannot be used.

/// Why a network cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The bytes are some other kind of file.
    #[error("not a Torre network")]
    Foreign,
    /// The file has a version that this crate does not read.
    #[error("a network of version {0}, and this Torre reads versions 1 to {read}", read = crate::file::VERSION)]
    Version(u32),
    /// The file ends too early.
    #[error("the network is cut short")]
    Cut,
    /// The file was changed after it was written.
    #[error("the network is damaged: its checksum is wrong")]
    Damaged,
    /// A size or a weight is beyond what the kernels can run.
    #[error("the network cannot be run: {0}")]
    OutOfRange(&'static str),
}
