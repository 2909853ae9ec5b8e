//! Reads one line of log.out.

use wbw_engine::MAX_PLAYERS;

use crate::Frame;

pub(crate) enum Problem {
    EndsEarly,
    DecimalCommas,
    NotFinite,
    Expected(&'static str),
    OtherPlayers,
    AnotherGame,
    TooManyPlayers,
}

pub(crate) struct LineParser<'a> {
    pub(crate) rest: &'a [u8],
}

impl<'a> LineParser<'a> {
    pub(crate) fn frame(
        &mut self,
        names: &mut Vec<Vec<u8>>,
        is_first: bool,
        frame: &mut Frame,
    ) -> Result<(), Problem> {
        frame.positions.clear();
        frame.scores.clear();
        while self.rest.first() != Some(&b'!') {
            if !is_first {
                self.known_name(names.get(frame.scores.len()))?;
            } else if names.len() < MAX_PLAYERS {
                names.push(self.new_name()?.to_vec());
            } else {
                return Err(Problem::TooManyPlayers);
            }
            self.skip(b':', "`:`")?;
            frame.positions.push(self.numbers()?);
            self.skip(b':', "`:`")?;
            frame.scores.push(self.score()?);
            self.skip(b';', "`;`")?;
        }
        if names.is_empty() {
            return Err(Problem::Expected("a player"));
        } else if frame.scores.len() != names.len() {
            return Err(Problem::OtherPlayers);
        }
        self.skip(b'!', "`!`")?;
        frame.balloon = self.numbers()?;
        if self.rest.is_empty() { Ok(()) } else { Err(Problem::Expected("the line's end")) }
    }

    fn new_name(&mut self) -> Result<&'a [u8], Problem> {
        match self.rest.iter().position(|&byte| byte == b':') {
            Some(0) => Err(Problem::Expected("a name")),
            Some(length) => Ok(self.advance(length)),
            None => Err(Problem::EndsEarly),
        }
    }

    fn known_name(&mut self, name: Option<&Vec<u8>>) -> Result<(), Problem> {
        let name = name.map_or(&[][..], Vec::as_slice);
        match self.rest.strip_prefix(name) {
            Some(rest) if rest.first() == Some(&b':') && !name.is_empty() => self.rest = rest,
            // A cut inside a character leaves a replacement character.
            _ if name.starts_with(
                self.rest.strip_suffix("\u{fffd}".as_bytes()).unwrap_or(self.rest),
            ) =>
            {
                return Err(Problem::EndsEarly);
            }
            _ if self.rest.contains(&b':') && self.rest.contains(&b';') => {
                return Err(Problem::OtherPlayers);
            }
            _ => return Err(Problem::Expected("a player")),
        }
        Ok(())
    }

    #[inline]
    fn advance(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    #[inline]
    fn skip(&mut self, mark: u8, what: &'static str) -> Result<(), Problem> {
        match self.rest.split_first() {
            Some((&first, rest)) if first == mark => self.rest = rest,
            Some(_) => return Err(Problem::Expected(what)),
            None => return Err(Problem::EndsEarly),
        }
        Ok(())
    }

    #[inline]
    fn numbers<const N: usize>(&mut self) -> Result<[f64; N], Problem> {
        let mut numbers = [0.0; N];
        for (index, number) in numbers.iter_mut().enumerate() {
            if index > 0 {
                self.skip(b',', "`,`")?;
            }
            *number = self.number()?;
        }
        match self.rest {
            [b',', b'0'..=b'9' | b'-', ..] => Err(Problem::DecimalCommas),
            _ => Ok(numbers),
        }
    }

    #[inline]
    fn number(&mut self) -> Result<f64, Problem> {
        match fast_float2::parse_partial::<f64, _>(self.rest) {
            Ok((number, _)) if !number.is_finite() => Err(Problem::NotFinite),
            Ok((number, length)) => match self.rest[length..] {
                [b'E' | b'e'] | [b'E' | b'e', b'-'] => Err(Problem::EndsEarly),
                _ => {
                    self.advance(length);
                    Ok(number)
                }
            },
            Err(_) => Err(self.not_a_number("a number")),
        }
    }

    #[inline]
    fn score(&mut self) -> Result<i64, Problem> {
        let sign = usize::from(self.rest.first() == Some(&b'-'));
        let digits = self.rest[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        // Fifteen digits are what the replay page's numbers hold exactly.
        if !(1..=15).contains(&digits) {
            return Err(self.not_a_number("a score"));
        }
        let digits = self.advance(sign + digits)[sign..].iter();
        let size = digits.fold(0, |size, digit| size * 10 + i64::from(digit - b'0'));
        Ok(if sign == 1 { -size } else { size })
    }

    #[cold]
    fn not_a_number(&self, what: &'static str) -> Problem {
        let unsigned = self.rest.strip_prefix(b"-").unwrap_or(self.rest);
        // Java's `DecimalFormat` writes these for NaN and infinity.
        if ["\u{fffd}", "\u{221e}"].iter().any(|mark| unsigned.starts_with(mark.as_bytes())) {
            Problem::NotFinite
        } else if unsigned.is_empty() {
            Problem::EndsEarly
        } else {
            Problem::Expected(what)
        }
    }
}
