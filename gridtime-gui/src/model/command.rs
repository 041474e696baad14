//! What the views can ask of the model.

use gridtime::gridtime_nostd::{End, Pos};

use super::Notice;
use super::editing::{Brush, Edit, SheetKey, SignedPos};
use super::files::{Destination, FileCommand};
use super::solving::{Layer, MinimaCommand, Scrub, WatchCommand};

/// What the grid shows, which the open tab decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Answer,
    Minima,
    Engines,
}

#[derive(Debug)]
pub(crate) enum Command {
    Edit(Edit),
    /// These two are parts of one undo step, until `FinishStep`.
    Stroke(Brush, SignedPos, SignedPos),
    DragEnd(End, usize, Pos),
    FinishStep,
    Undo,
    Redo,
    Select(Pos, Pos),
    Deselect,
    Key(SheetKey),
    Paste(String),
    SetMode(Mode),
    Show(Layer),
    Scrub(Scrub),
    Watch(WatchCommand),
    Minima(MinimaCommand),
    File(FileCommand),
    Notify(Option<Notice>),
}

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<FileCommand> for Command {
    fn from(command: FileCommand) -> Self {
        Self::File(command)
    }
}

impl From<Destination> for Command {
    fn from(destination: Destination) -> Self {
        Self::File(FileCommand::Leave(destination))
    }
}

impl Command {
    pub(crate) fn error(cause: impl ToString) -> Self {
        Self::Notify(Some(Notice::Problem(cause.to_string())))
    }
}
