//! Units of length, by the names and codes that files give them.

/// A unit of length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unit {
    /// Empty for a rare one.
    pub(crate) symbol: &'static str,
    pub(crate) meters: f64,
}

/// The symbol, the size, the EPSG code, and the other names in lower case with letters only.
const KNOWN: &[(&str, f64, u16, &str)] = &[
    ("m", 1.0, 9001, "meter metre meters metres masl"),
    ("ft", 0.3048, 9002, "ft foot feet internationalfoot internationalfeet footinternational"),
    ("US ft", 1200.0 / 3937.0, 9003, US_FOOT),
    ("km", 1000.0, 9036, "km kilometer kilometre kilometers kilometres"),
    ("dm", 0.1, 0, "decimeter decimetre decimeters decimetres"),
    ("cm", 0.01, 1033, "centimeter centimetre centimeters centimetres"),
    ("mm", 0.001, 1025, "millimeter millimetre millimeters millimetres"),
    ("yd", 0.9144, 9096, "yard yards"),
    ("in", 0.0254, 0, "inch inches"),
    ("fathom", 1.8288, 9014, "fathoms"),
];

const US_FOOT: &str =
    "usft ftus footus feetus usfoot usfeet ussurveyfoot ussurveyfeet footussurvey feetussurvey";

/// What heights are counted from, as in "ft MSL".
const DATUMS: &[&str] =
    &["msl", "amsl", "asl", "agl", "mllw", "navd", "navd88", "ngvd", "ngvd29", "egm96", "egm2008"];

impl Unit {
    pub(crate) const METER: Self = Self { symbol: "m", meters: 1.0 };

    pub(crate) fn named(name: &str) -> Option<Self> {
        // Such as "meters above sea level".
        let name = name.split(" above ").next()?;
        let words = name.split(|c: char| c.is_whitespace() || "_-.()".contains(c));
        let is_datum = |word: &&str| DATUMS.iter().any(|datum| datum.eq_ignore_ascii_case(word));
        let letters = String::from_iter(words.filter(|word| !is_datum(word)));
        let is_it = |known: &str| known.eq_ignore_ascii_case(&letters);
        // A symbol's case counts: mM is a concentration.
        Self::find(|&(symbol, _, _, names)| symbol == letters || names.split(' ').any(is_it))
    }

    pub(crate) fn of_code(code: u16) -> Option<Self> {
        Self::find(|known| known.2 == code && code != 0)
    }

    pub(crate) fn of_size(meters: f64) -> Self {
        Self::find(|known| (known.1 / meters - 1.0).abs() < 1e-7)
            .unwrap_or(Self { symbol: "", meters })
    }

    fn find(test: impl Fn(&(&str, f64, u16, &str)) -> bool) -> Option<Self> {
        KNOWN.iter().find(|known| test(known)).map(|&(symbol, meters, ..)| Self { symbol, meters })
    }
}
