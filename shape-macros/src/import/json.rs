//! A JSON value that keeps repeated keys. `serde_json::Value` silently keeps only the last,
//! which could lose a solid box.

use std::fmt;

use serde_core::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

#[derive(PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    /// The member `key` of an object. `null` counts as absent.
    pub fn get(&self, key: &str) -> Result<Option<&Json>, String> {
        let Json::Object(members) = self else {
            return Err(self.is_not("an object"));
        };
        let mut values = members
            .iter()
            .filter(|(name, _)| name == key)
            .map(|(_, value)| value);
        let first = values.next();
        match values.all(|other| Some(other) == first) {
            true => Ok(first.filter(|value| !matches!(value, Json::Null))),
            false => Err(format!(
                "\"{key}\" is given twice, with different values; remove one"
            )),
        }
    }

    /// Is this an object that has the member `key`, with the value `null`?
    pub fn is_null(&self, key: &str) -> bool {
        let mut members = self.members().unwrap_or_default().iter();
        members.any(|(name, value)| name == key && matches!(value, Json::Null))
    }

    /// Reads the member `key`, if there is one, and names it in any complaint.
    pub fn optional<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Json) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        self.get(key)?
            .map(read)
            .transpose()
            .map_err(|cause| format!("\"{key}\": {cause}"))
    }

    pub fn required<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Json) -> Result<T, String>,
    ) -> Result<T, String> {
        self.optional(key, read)?
            .ok_or_else(|| format!("\"{key}\" is missing"))
    }

    pub fn members(&self) -> Result<&[(String, Json)], String> {
        if let Json::Object(members) = self {
            Ok(members)
        } else {
            Err(self.is_not("an object"))
        }
    }

    pub fn list(&self) -> Result<&[Json], String> {
        if let Json::List(items) = self {
            Ok(items)
        } else {
            Err(self.is_not("a list"))
        }
    }

    pub fn text(&self) -> Result<&str, String> {
        if let Json::Text(text) = self {
            Ok(text)
        } else {
            Err(self.is_not("a string"))
        }
    }

    /// The value of a property, which may be written without quotes.
    pub fn spelling(&self) -> Result<String, String> {
        match self {
            Json::Bool(value) => Ok(value.to_string()),
            Json::Number(value) => Ok(crate::wording::number(*value)),
            _ => self.text().map(String::from),
        }
    }

    pub fn boolean(&self) -> Result<bool, String> {
        if let Json::Bool(value) = self {
            Ok(*value)
        } else {
            Err(self.is_not("true or false"))
        }
    }

    pub fn number(&self) -> Result<f64, String> {
        if let Json::Number(value) = self {
            Ok(*value)
        } else {
            Err(self.is_not("a number"))
        }
    }

    /// An id or a count, however it is spelt: `16`, `16.0` or `1.6e1`.
    pub fn whole_number(&self) -> Result<u64, String> {
        match *self {
            Json::Number(value) if value.fract() == 0.0 && (0.0..1e15).contains(&value) => {
                Ok(value as u64)
            }
            _ => Err(self.is_not("a whole number from 0 to 1e15")),
        }
    }

    pub fn numbers<const N: usize>(&self) -> Result<[f64; N], String> {
        let items = self.list()?;
        if items.len() != N {
            return Err(format!("expected {N} numbers, found {}", items.len()));
        }
        let mut numbers = [0.0; N];
        for (number, item) in numbers.iter_mut().zip(items) {
            *number = item.number()?;
        }
        Ok(numbers)
    }

    fn is_not(&self, expected: &str) -> String {
        let found = match self {
            Json::Null => "null".into(),
            Json::Bool(value) => value.to_string(),
            Json::Number(value) => crate::wording::number(*value),
            Json::Text(_) => "a string".into(),
            Json::List(_) => "a list".into(),
            Json::Object(_) => "an object".into(),
        };
        format!("expected {expected}, found {found}")
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Json, D::Error> {
        deserializer.deserialize_any(JsonVisitor)
    }
}

struct JsonVisitor;

impl<'de> Visitor<'de> for JsonVisitor {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E: Error>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Json, E> {
        Ok(Json::Number(value))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Json, E> {
        Ok(Json::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Json, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element()? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Json::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Json, A::Error> {
        let mut members: Vec<(String, Json)> = Vec::new();
        while let Some(member) = access.next_entry()? {
            members.push(member);
        }
        members.shrink_to_fit();
        match &members[..] {
            // How numbers arrive if any crate in the build turns on `arbitrary_precision`.
            [(key, Json::Text(digits))] if key == "$serde_json::private::Number" => {
                digits.parse().map(Json::Number).map_err(Error::custom)
            }
            _ => Ok(Json::Object(members)),
        }
    }
}
