//! The number of a version.

/// `26.2` is `[26, 2, 0]`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number(pub [u8; 3]);

impl Number {
    pub fn parse(text: &str, separator: char) -> Option<Number> {
        let parts: Vec<u8> = text
            .split(separator)
            .map(|part| part.parse().ok())
            .collect::<Option<_>>()?;
        match parts[..] {
            [major, minor] => Some(Number([major, minor, 0])),
            [major, minor, patch] => Some(Number([major, minor, patch])),
            _ => None,
        }
    }

    /// Is the version in a range of versions such as `since_26_2` or `before_1_21_8`?
    pub fn is_within(self, range: &str) -> Result<bool, String> {
        match range
            .split_once('_')
            .map(|(word, rest)| (word, Number::parse(rest, '_')))
        {
            Some(("since", Some(change))) => Ok(self >= change),
            Some(("before", Some(change))) => Ok(self < change),
            _ => Err(format!(
                "write the range `{range}` like `since_26_2` or `before_26_2`"
            )),
        }
    }

    pub fn name(self) -> String {
        match self.0 {
            [major, minor, 0] => format!("{major}.{minor}"),
            [major, minor, patch] => format!("{major}.{minor}.{patch}"),
        }
    }

    /// The name of the version's module and of its feature.
    pub fn module(self) -> String {
        format!("v{}", self.name().replace('.', "_"))
    }
}
