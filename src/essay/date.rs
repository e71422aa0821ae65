//! Dates, in the spellings that mean only one thing.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(jiff::civil::Date);

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

impl Date {
    pub fn read(text: &str) -> Result<Date, String> {
        let unreadable = || format!("`{text}` is not a date: write one such as 2024-03-09 or 9 March 2024");
        // A time of day after the date is allowed, and dropped.
        let date = text
            .split_once(':')
            .map_or(text, |(start, _)| start.trim_end_matches(|letter: char| letter.is_ascii_digit()));
        let fields: Vec<&str> = date.trim_end_matches('T').split(|letter: char| !letter.is_alphanumeric()).collect();
        let is_weekday = |field: &str| {
            ["mon", "tue", "wed", "thu", "fri", "sat", "sun"].iter().any(|day| field.to_lowercase().starts_with(day))
        };
        let fields: Vec<&str> =
            fields.into_iter().filter(|field| !field.is_empty() && *field != "of" && !is_weekday(field)).collect();
        let number = |field: &str| field.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']).parse::<i16>().ok();
        let (year, month, day) = match fields[..] {
            [compact] if compact.len() == 8 && compact.is_ascii() => (&compact[..4], &compact[4..6], &compact[6..]),
            [year, month, day] if year.len() == 4 && year.parse::<u16>().is_ok() => (year, month, day),
            [month, day, year] if month_named(month).is_some() || number(day) > Some(12) => (year, month, day),
            [day, month, year]
                if month_named(month).is_some() || number(day) > Some(12) || number(day) == number(month) =>
            {
                (year, month, day)
            }
            [first, second, _] if number(first).and(number(second)).is_some() => {
                return Err(format!(
                    "`{text}` is ambiguous, as the day or the month could be first: write the year first, or name the month"
                ));
            }
            _ => return Err(unreadable()),
        };
        let small = |n: Option<i16>| i8::try_from(n?).ok();
        let parts = number(year)
            .filter(|_| year.len() == 4)
            .zip(small(month_named(month).or(number(month))))
            .zip(small(number(day)));
        parts
            .and_then(|((year, month), day)| jiff::civil::Date::new(year, month, day).ok())
            .map(Date)
            .ok_or_else(unreadable)
    }

    /// As in "Sat, 09 Mar 2024 00:00:00 GMT".
    pub fn for_feed(self) -> String {
        self.0.strftime("%a, %d %b %Y 00:00:00 GMT").to_string()
    }

    /// As in "9 March 2024".
    pub fn in_words(self) -> String {
        format!("{} {} {}", self.0.day(), MONTHS[self.0.month() as usize - 1], self.0.year())
    }
}

fn month_named(name: &str) -> Option<i16> {
    let matches = |month: &str| name.len() >= 3 && month.to_lowercase().starts_with(&name.to_lowercase());
    MONTHS.into_iter().zip(1..).find(|(month, _)| matches(month)).map(|(_, number)| number)
}

/// As in "2024-03-09".
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::Date;

    #[test]
    fn clear_spellings_agree_and_unclear_ones_are_refused() {
        for text in [
            "2024-03-25",
            "2024/3/25",
            "20240325",
            "2024-03-25T10:30:00Z",
            "2024-03-25 10:30",
            "25 March 2024",
            "Mar 25th, 2024",
            "Monday, 25th of March 2024",
            "25.03.2024",
            "3/25/2024",
        ] {
            assert_eq!(Date::read(text).map(|date| date.to_string()), Ok("2024-03-25".into()), "{text}");
        }
        assert!(Date::read("03/04/2024").unwrap_err().contains("ambiguous"));
        assert!(["2023-02-29", "soon", "25 March 24", "é1234567"].iter().all(|text| Date::read(text).is_err()));
    }
}
