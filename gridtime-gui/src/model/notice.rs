//! What the user is told.

/// Why a command could not be carried out, in words for the user.
pub(crate) type Failure = Box<dyn std::error::Error + Send + Sync>;
pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

/// One line for the user about the last thing that happened.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    Info(String),
    /// How a file was read, which the user may want to have otherwise.
    ImportNotes(String),
    Problem(String),
}
