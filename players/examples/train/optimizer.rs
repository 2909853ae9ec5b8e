//! Adam, applied to each layer along the eigenvectors of its gradients' covariance (the method known
//! as SOAP). A layer's inputs are strongly correlated, which slows plain Adam down.

use crate::network::add_rows;

const STRIP: usize = 48;
/// How many steps pass between updates of the eigenvectors.
const REFRESH_STEPS: i32 = 40;
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.99;

#[derive(Clone)]
struct Matrix {
    columns: usize,
    values: Vec<f32>,
}

impl Matrix {
    fn zero(rows: usize, columns: usize) -> Self {
        Self { columns, values: vec![0.0; rows * columns] }
    }

    fn identity(size: usize) -> Self {
        let values = (0..size * size).map(|index| f32::from(index / size == index % size));
        Self { columns: size, values: values.collect() }
    }

    fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    fn transposed(&self) -> Self {
        let mut values = Vec::with_capacity(self.values.len());
        for column in 0..self.columns {
            values.extend(self.values.chunks_exact(self.columns).map(|row| row[column]));
        }
        Self { columns: self.rows(), values }
    }

    fn times(&self, other: &Self) -> Self {
        let mut product = Self::zero(self.rows(), other.columns);
        // A strip of columns at a time, so that its sums stay in registers.
        for start in (0..other.columns).step_by(STRIP) {
            let width = STRIP.min(other.columns - start);
            let mut strip = vec![[0.0; STRIP]; other.rows()];
            for (part, row) in strip.iter_mut().zip(other.values.chunks_exact(other.columns)) {
                part[..width].copy_from_slice(&row[start..][..width]);
            }
            let rows = product.values.chunks_exact_mut(other.columns);
            for (row, factors) in rows.zip(self.values.chunks_exact(self.columns)) {
                let sums = add_rows([0.0; STRIP], &strip, factors);
                row[start..][..width].copy_from_slice(&sums[..width]);
            }
        }
        product
    }

    fn move_towards(&mut self, other: &Self, decay: f32) {
        for (value, new) in self.values.iter_mut().zip(&other.values) {
            *value += (1.0 - decay) * (new - *value);
        }
    }
}

fn add_scaled(sums: &mut [f32], values: &[f32], factor: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The covariance of the gradient's rows or of its columns.
struct Covariance {
    matrix: Matrix,
    /// One in each row.
    eigenvectors: Matrix,
    transposed_eigenvectors: Matrix,
}

impl Covariance {
    fn new(size: usize) -> Self {
        Self {
            matrix: Matrix::zero(size, size),
            eigenvectors: Matrix::identity(size),
            transposed_eigenvectors: Matrix::identity(size),
        }
    }

    /// One round of power iteration, then Gram-Schmidt.
    fn refresh(&mut self) {
        let size = self.matrix.columns;
        let trace: f32 = self.matrix.values.iter().step_by(size + 1).sum::<f32>() + 1e-20;
        let mut vectors = self.eigenvectors.times(&self.matrix);
        vectors.values.iter_mut().for_each(|value| *value /= trace);
        // A unit that is never active has no gradient, and its vector must not vanish.
        add_scaled(&mut vectors.values, &self.eigenvectors.values, 1e-4);
        for row in 0..size {
            let (done, rest) = vectors.values.split_at_mut(row * size);
            let vector = &mut rest[..size];
            for earlier in done.chunks_exact(size) {
                add_scaled(vector, earlier, -dot(vector, earlier));
            }
            let length = dot(vector, vector).sqrt();
            vector.iter_mut().for_each(|value| *value /= length);
        }
        self.transposed_eigenvectors = vectors.transposed();
        self.eigenvectors = vectors;
    }
}

pub struct LayerOptimizer {
    inputs: Covariance,
    outputs: Covariance,
    mean: Matrix,
    /// The running mean of the gradient's square, along the eigenvectors.
    square: Matrix,
    steps: i32,
}

impl LayerOptimizer {
    pub fn new<const OUT: usize>(layer: &[[f32; OUT]]) -> Self {
        Self {
            inputs: Covariance::new(layer.len()),
            outputs: Covariance::new(OUT),
            mean: Matrix::zero(layer.len(), OUT),
            square: Matrix::zero(layer.len(), OUT),
            steps: 0,
        }
    }

    /// Moves the weights up the gradient.
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        let gradient = Matrix { columns: self.mean.columns, values: gradient.to_vec() };
        // The eigenvectors change quickly at first, and slowly later.
        let is_early = self.steps < REFRESH_STEPS;
        if is_early || self.steps % 4 == 0 {
            let transposed = gradient.transposed();
            self.inputs.matrix.move_towards(&gradient.times(&transposed), SQUARE_DECAY);
            self.outputs.matrix.move_towards(&transposed.times(&gradient), SQUARE_DECAY);
        }
        if is_early || self.steps % REFRESH_STEPS == 0 {
            self.inputs.refresh();
            self.outputs.refresh();
        }
        self.steps += 1;
        self.mean.move_towards(&gradient, MEAN_DECAY);
        let mut square = self.rotated(&gradient);
        square.values.iter_mut().for_each(|value| *value = *value * *value + 1e-12);
        self.square.move_towards(&square, SQUARE_DECAY);

        let mut change = self.rotated(&self.mean);
        let correction = 1.0 - SQUARE_DECAY.powi(self.steps);
        for (value, square) in change.values.iter_mut().zip(&self.square.values) {
            *value = (*value / (square / correction).sqrt()).clamp(-1.0, 1.0);
        }
        let change = self.inputs.transposed_eigenvectors.times(&change);
        add_scaled(weights, &change.times(&self.outputs.eigenvectors).values, rate);
    }

    fn rotated(&self, matrix: &Matrix) -> Matrix {
        self.inputs.eigenvectors.times(matrix).times(&self.outputs.transposed_eigenvectors)
    }
}
