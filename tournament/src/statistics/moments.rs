//! The sums of several figures and of their products, from which any weighted total has a sample.

use super::Sample;

#[derive(Clone, Debug)]
pub struct Moments {
    pub rows: u64,
    sums: Vec<i128>,
    /// Each column times each column up to and including itself.
    products: Vec<Vec<i128>>,
}

impl Moments {
    pub fn new(columns: usize) -> Self {
        let products = (1..=columns).map(|length| vec![0; length]).collect();
        Self { rows: 0, sums: vec![0; columns], products }
    }

    pub fn add(&mut self, row: &[i64]) {
        self.rows += 1;
        for ((sum, products), &value) in self.sums.iter_mut().zip(&mut self.products).zip(row) {
            *sum += i128::from(value);
            products.iter_mut().zip(row).for_each(|(it, other)| *it += i128::from(value * other));
        }
    }

    pub fn sum(&self, column: usize) -> i128 {
        self.sums[column]
    }

    /// Of each row's `plus` columns less its `minus` columns.
    pub fn contrast(&self, plus: &[usize], minus: &[usize]) -> Sample {
        let terms = plus.iter().map(|&it| (it, 1)).chain(minus.iter().map(|&it| (it, -1)));
        let with_all = |(a, sign): (usize, i128)| -> i128 {
            terms.clone().map(|(b, other)| sign * other * self.products[a.max(b)][a.min(b)]).sum()
        };
        Sample {
            count: self.rows,
            sum: terms.clone().map(|(column, sign)| sign * self.sums[column]).sum(),
            squares: terms.clone().map(with_all).sum(),
        }
    }
}

#[test]
fn a_contrast_is_the_sample_of_its_rows() {
    let rows = [[3, -1, 4], [1, 5, -9], [2, 6, 5]];
    let mut moments = Moments::new(3);
    rows.iter().for_each(|row| moments.add(row));
    let direct = super::sample::tests::sample(rows.map(|[a, b, c]| a + c - b));
    assert_eq!(moments.contrast(&[0, 2], &[1]).interval(), direct.interval());
}
