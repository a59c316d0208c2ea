//! The syntax of expressions such as `10^1000+7`, with `+`, `-`, `*`, `^`, `e` and brackets.

use super::Failure;
use super::digits::{self, Digits};

/// Bounds both the work and the depth of the recursion.
const MOST_OPERATORS: usize = 32;

pub(super) enum Expression<'a> {
    Literal(Digits<'a>),
    Negated(Box<Self>),
    Binary(Box<[Self; 2]>, Operator),
}

#[derive(Clone, Copy)]
pub(super) enum Operator {
    Add,
    Multiply,
    Power,
    /// The `e` of `3e100`.
    TimesTenTo,
}

pub(super) fn parse(text: &str) -> Result<Expression<'_>, Failure> {
    let mut parser = Parser { rest: text, operators: 0 };
    let expression = parser.sum()?;
    parser.rest.trim_start().chars().next().map_or(Ok(expression), |stray| Err(unexpected(stray)))
}

fn unexpected(stray: char) -> Failure {
    format!("{stray:?} is unexpected; write digits, or something like 10^1000+7").into()
}

fn binary<'a>(left: Expression<'a>, operator: Operator, right: Expression<'a>) -> Expression<'a> {
    Expression::Binary(Box::new([left, right]), operator)
}

struct Parser<'a> {
    rest: &'a str,
    operators: usize,
}

impl<'a> Parser<'a> {
    fn accept(&mut self, spellings: &[&str]) -> Result<bool, Failure> {
        let text = self.rest.trim_start();
        let Some(rest) = spellings.iter().find_map(|spelling| text.strip_prefix(spelling)) else {
            return Ok(false);
        };
        (self.rest, self.operators) = (rest, self.operators + 1);
        if self.operators > MOST_OPERATORS {
            return Err(format!("the limit is {MOST_OPERATORS} operators and brackets").into());
        }
        Ok(true)
    }

    fn sum(&mut self) -> Result<Expression<'a>, Failure> {
        let mut sum = self.product()?;
        loop {
            if self.accept(&["+"])? {
                sum = binary(sum, Operator::Add, self.product()?);
            } else if self.accept(&["-", "−"])? {
                sum = binary(sum, Operator::Add, Expression::Negated(self.product()?.into()));
            } else {
                return Ok(sum);
            }
        }
    }

    fn product(&mut self) -> Result<Expression<'a>, Failure> {
        let mut product = self.signed(Self::power)?;
        loop {
            if self.accept(&["*", "×"])? {
                product = binary(product, Operator::Multiply, self.signed(Self::power)?);
            } else if self.accept(&["/"])? {
                // `6/3` may as well be two numbers or a date.
                return Err(digits::FRACTION.into());
            } else {
                return Ok(product);
            }
        }
    }

    fn signed(
        &mut self,
        operand: fn(&mut Self) -> Result<Expression<'a>, Failure>,
    ) -> Result<Expression<'a>, Failure> {
        if self.accept(&["-", "−"])? {
            return Ok(Expression::Negated(self.signed(operand)?.into()));
        }
        self.accept(&["+"])?;
        operand(self)
    }

    fn power(&mut self) -> Result<Expression<'a>, Failure> {
        let base = self.atom()?;
        let is_raised = self.accept(&["^", "**"])?;
        Ok(if is_raised { binary(base, Operator::Power, self.signed(Self::power)?) } else { base })
    }

    fn atom(&mut self) -> Result<Expression<'a>, Failure> {
        if self.accept(&["("])? {
            let inner = self.sum()?;
            return if self.accept(&[")"])? { Ok(inner) } else { Err("a ')' is missing".into()) };
        }
        let value = self.literal()?;
        let is_scaled = self.accept(&["e", "E"])?;
        Ok(if is_scaled {
            binary(value, Operator::TimesTenTo, self.signed(Self::literal)?)
        } else {
            value
        })
    }

    fn literal(&mut self) -> Result<Expression<'a>, Failure> {
        let text = self.rest.trim_start();
        let literal;
        (literal, self.rest) =
            text.split_at(text.find(|mark| !digits::is_digit_or_mark(mark)).unwrap_or(text.len()));
        match self.rest.chars().next() {
            Some(stray) if literal.is_empty() => Err(unexpected(stray)),
            next => {
                Ok(Expression::Literal(digits::read(literal, matches!(next, Some('e' | 'E')))?))
            }
        }
    }
}
