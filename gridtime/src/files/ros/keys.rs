//! The keys of a ROS map's YAML file.

use std::collections::HashMap;

use yaml_rust2::parser::{Event, Parser};

use crate::Named;
use crate::error::{Error, Result, quoted};

/// The words under each key of the outermost mapping. No tree is built and no alias is followed, so
/// neither depth nor repetition costs anything.
pub(super) struct Keys(HashMap<String, Vec<String>>);

impl Keys {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let (mut parser, mut keys) = (Parser::new_from_str(text), HashMap::new());
        let (mut depth, mut key, mut words) = (0, None, Vec::new());
        loop {
            let (event, place) = parser.next_token().map_err(|error| {
                Error::malformed(format_args!("expected YAML: {}", error.info()))
                    .at_line(error.marker().line())
            })?;
            match event {
                Event::DocumentEnd | Event::StreamEnd => return Ok(Self(keys)),
                Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                Event::Scalar(word, ..) if depth == 1 && key.is_none() => {
                    key = Some(word);
                    continue;
                }
                Event::Scalar(word, ..) => words.push(word),
                _ => {}
            }
            if let Some(key) = key.take_if(|_| depth == 1)
                && keys.insert(key.clone(), std::mem::take(&mut words)).is_some()
            {
                let message = format!("expected the key {} once, found it twice", quoted(&key));
                return Err(Error::malformed(message).at_line(place.line()));
            }
        }
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    fn words(&self, key: &str) -> Result<&[String]> {
        let missing = || Error::malformed(format_args!("expected the key {key} in a ROS map"));
        self.0.get(key).map(Vec::as_slice).ok_or_else(missing)
    }

    pub(super) fn word(&self, key: &str) -> Result<&str> {
        match self.words(key)? {
            [word] if !word.is_empty() => Ok(word),
            words => Err(unexpected(key, "one value", &words.join(", "))),
        }
    }

    pub(super) fn named<T: Named>(&self, key: &str) -> Result<Option<T>> {
        let named = || T::from_name(self.word(key)?).map_err(|error| error.at(key));
        self.has(key).then(named).transpose()
    }

    pub(super) fn numbers<const COUNT: usize>(&self, key: &str) -> Result<[f64; COUNT]> {
        let words = self.words(key)?;
        let number = |word: &String| word.parse().ok().filter(|number: &f64| number.is_finite());
        let numbers: Option<Vec<f64>> = words.iter().map(number).collect();
        let expected = if COUNT == 1 { "a number" } else { "[x, y, yaw]" };
        numbers
            .and_then(|numbers| numbers.try_into().ok())
            .ok_or_else(|| unexpected(key, expected, &words.join(", ")))
    }
}

pub(super) fn unexpected(key: &str, expected: &str, found: &str) -> Error {
    Error::unexpected(format_args!("{key} to be {expected}"), found)
}
