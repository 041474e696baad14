//! The answer as a line of JSON, for a script.

use std::io::{self, Write};

use gridtime::drawing::Naming;
use gridtime::gridtime_nostd::{Pos, Size};
use gridtime::{Answer, Document, MapPoint, Named, Value, Verdict};
use serde::{Serialize, Serializer, ser};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;

#[derive(Serialize)]
pub(crate) struct Report {
    pub(crate) time: Option<Number>,
    bottleneck: Option<[usize; 2]>,
    path: Vec<[usize; 2]>,
    rows: usize,
    cols: usize,
    #[serde(flatten)]
    on_map: Option<OnMap>,
    rise: Option<Number>,
    profile: Vec<Number>,
    #[serde(skip_serializing_if = "String::is_empty")]
    unit: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    arrivals: Option<Vec<Number>>,
    #[serde(flatten)]
    robot: Option<Robot>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Robot {
    Fits { tight_steps: usize },
    TooWide { widest_radius: Number, tightest: [usize; 2] },
}

#[derive(Serialize)]
struct OnMap {
    bottleneck_map: Option<Point>,
    start_map: Option<Point>,
    goal_map: Option<Point>,
    neighbors: &'static str,
}

#[derive(Serialize)]
struct Point {
    x: Number,
    y: Number,
}

impl Report {
    pub(crate) fn of(
        document: &Document,
        answer: Option<&Answer>,
        verdict: Option<Verdict>,
    ) -> Self {
        let pair = |pos: &Pos| [pos.row, pos.col];
        let (route, bottleneck) =
            (answer.map_or(&[][..], Answer::route), answer.map(Answer::bottleneck));
        let Size { rows, cols } = document.raster.size();
        let on_map = document.georeference.map(|place| {
            let point = |pos: &Pos| {
                let MapPoint { x, y } = place.center(*pos);
                Point { x: Number(x.into()), y: Number(y.into()) }
            };
            let [bottleneck_map, start_map, goal_map] =
                [bottleneck.as_ref(), route.first(), route.last()].map(|pos| pos.map(point));
            OnMap {
                bottleneck_map,
                start_map,
                goal_map,
                neighbors: document.query.neighbors().name(),
            }
        });
        Self {
            time: answer.map(Answer::time).map(Number),
            bottleneck: bottleneck.as_ref().map(pair),
            path: route.iter().map(pair).collect(),
            rows,
            cols,
            on_map,
            unit: Naming::of(document).unit.into(),
            rise: answer.map(Answer::rise).map(Number),
            profile: answer
                .iter()
                .flat_map(|answer| answer.profile())
                .copied()
                .map(Number)
                .collect(),
            arrivals: document.query.step_time.map(|_| {
                answer.map_or(&[][..], Answer::arrivals).iter().copied().map(Number).collect()
            }),
            robot: match verdict {
                Some(Verdict::Fits { tight_steps }) => Some(Robot::Fits { tight_steps }),
                Some(Verdict::TooWide { widest, tightest }) => Some(Robot::TooWide {
                    widest_radius: Number(widest),
                    tightest: pair(&tightest),
                }),
                Some(Verdict::CutOff) | None => None,
            },
        }
    }
}

/// An exact value. JSON has no word for infinity, but its readers take an overflowing number for it.
pub(crate) struct Number(pub(crate) Value);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.0.to_i128(), self.0.to_f64()) {
            (Some(integer), _) => serializer.serialize_i128(integer),
            (_, number) if number.is_finite() => serializer.serialize_f64(number),
            (_, number) => {
                let text = if number < 0.0 { "-1e999" } else { "1e999" };
                RawValue::from_string(text.into())
                    .map_err(ser::Error::custom)?
                    .serialize(serializer)
            }
        }
    }
}

pub(crate) fn write_line(output: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *output, Spaced))?;
    writeln!(output)
}

/// One line, with a space after each comma and colon.
struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: Write + ?Sized>(
        &mut self,
        output: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        output.write_all(if is_first { b"" } else { b", " })
    }

    fn begin_object_key<W: Write + ?Sized>(
        &mut self,
        output: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        self.begin_array_value(output, is_first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        output.write_all(b": ")
    }
}
