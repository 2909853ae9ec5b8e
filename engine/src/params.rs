use std::borrow::Cow;
use std::ops::RangeInclusive;

/// Where a bot declares its parameters, and learns their values.
#[derive(Debug)]
pub struct Params<'a>(Mode<'a>);

#[derive(Debug)]
enum Mode<'a> {
    Declaring(&'a mut Vec<Param>),
    Reading(&'a [Param]),
}

/// A number that the user can override and the tuner can search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Param {
    /// Its name.
    pub name: Cow<'static, str>,
    /// The value in force.
    pub value: f64,
    /// Its value unless overridden.
    pub default: f64,
    /// The values that it may take.
    pub range: RangeInclusive<f64>,
}

impl<'a> Params<'a> {
    pub(crate) fn declaring(declared: &'a mut Vec<Param>) -> Self {
        Self(Mode::Declaring(declared))
    }

    pub(crate) fn reading(params: &'a [Param]) -> Self {
        Self(Mode::Reading(params))
    }

    /// Declares a parameter, and returns its value: `default` unless the user chose another.
    ///
    /// The name is made of letters, digits and `_`. `speed`, `strength`, `luck` and `salt` are taken.
    #[inline]
    pub fn number(&mut self, name: &'static str, default: f64, range: RangeInclusive<f64>) -> f64 {
        match &mut self.0 {
            Mode::Declaring(declared) => {
                declared.push(Param { name: name.into(), value: default, default, range });
                default
            }
            Mode::Reading(params) => match params.iter().find(|param| param.name == name) {
                Some(param) => param.value,
                None => panic!("`new` must declare the same parameters every time: {name} is new"),
            },
        }
    }
}
