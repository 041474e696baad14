//! Whether a robot fits, and if not, what would.

use std::fmt;

use gridtime_nostd::{End, Objective, Pos};

use super::free_space::FreeSpace;
use super::problem::Problem;
use crate::error::{Error, ErrorKind, Result, counted};
use crate::progress::{Progress, unwatched};
use crate::{Answer, Document, Place, Question, RouteKind, Value};

/// What a question with a [`radius`](Question::radius) comes to. It displays as a sentence without
/// its capital and its full stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// There is a route.
    Fits {
        /// The steps that it first takes away from a start that is too tight.
        tight_steps: usize,
    },
    /// Only a narrower robot has a route.
    TooWide {
        /// The widest radius that passes.
        widest: Value,
        /// Where that robot has no room to spare: a door, the goal, or the roomiest cell near the start.
        tightest: Pos,
    },
    /// Walls separate the start from the goal, whatever the radius.
    CutOff,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fits { tight_steps: 0 } => f.write_str("the robot fits"),
            Self::Fits { tight_steps } => write!(
                f,
                "the robot fits, after {} away from its start",
                counted(tight_steps, "tight step")
            ),
            Self::TooWide { widest, tightest } => write!(
                f,
                "the robot does not fit: the widest radius that passes is {}, and it is tightest at {tightest}",
                rounded_down(widest.to_f64())
            ),
            Self::CutOff => f.write_str("walls separate the start from the goal"),
        }
    }
}

/// To four digits, so that the radius still passes when it is typed in.
pub fn rounded_down(radius: f64) -> Value {
    let scale = 10_f64.powf(3.0 - radius.log10().floor());
    Value::from((Value::from(radius * scale).rounded().to_f64()).floor() / scale).rounded()
}

impl Question {
    /// The verdict that goes with this question's answer, or with its lack of one, which takes another
    /// search. `None` without a radius.
    pub fn verdict(&self, document: &Document, answer: Option<&Answer>) -> Result<Option<Verdict>> {
        match (self.radius(), answer) {
            (None, _) => Ok(None),
            (_, Some(answer)) => Ok(Some(Verdict::Fits { tight_steps: answer.tight_steps() })),
            (_, None) => Problem::of(document, self).widest().map(Some),
        }
    }
}

impl Document {
    /// Fails with [`ErrorKind::NoRoute`] and the [`Verdict`] if the question has a radius and no
    /// route, and otherwise as [`solve`](Self::solve) does.
    pub fn check_fit(&self) -> Result<()> {
        if self.query.radius().is_none() || self.query.least_time(self)?.is_some() {
            return Ok(());
        }
        Err(Error::new(ErrorKind::NoRoute, Problem::of(self, &self.query).widest()?))
    }

    /// For a question with a radius. Fails as [`check_fit`](Self::check_fit) does.
    pub(crate) fn free_space(&self) -> Result<FreeSpace> {
        self.check_fit()?;
        Problem::of(self, &self.query).free_space()
    }
}

impl Problem<'_, '_> {
    /// A narrower robot may begin to fit on any cell of a way out, so they are all starts.
    fn widest(&self) -> Result<Verdict> {
        let surface = self.surface()?;
        let ascent = self.ascent(&surface, self.ends(End::Start)?.positions())?;
        let question = Question {
            starts: ascent.cells().map(Place::Cell).collect(),
            goals: self.ends(End::Goal)?.positions().into_iter().map(Place::Cell).collect(),
            neighbors: self.question.neighbors(),
            objective: Objective::Maximin,
            route: RouteKind::Shortest,
            good_enough: None,
            clearance: false,
            ..*self.question
        };
        let answer =
            Problem::bare(&surface, &question).solve(&mut Progress::new(&mut unwatched))?;
        Ok(answer.map_or(Verdict::CutOff, |answer| Verdict::TooWide {
            widest: answer.time(),
            tightest: answer.bottleneck(),
        }))
    }
}
