//! Sums of forms, kept as multisets so that their trees need not be built.

use smallvec::SmallVec;

use super::{Form, Forms};

/// Sorted, and without zeros. Two different multisets can still be the same tree: see [`Forms::flatten`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct FormSum(SmallVec<[Form; 4]>);

impl FormSum {
    pub fn parts(&self) -> &[Form] {
        &self.0
    }

    pub fn plus(&self, other: &FormSum) -> FormSum {
        self.0.iter().chain(&other.0).copied().collect()
    }

    pub(super) fn replacing(&self, index: usize, part: Form) -> FormSum {
        let mut parts = self.0.clone();
        parts.remove(index);
        if part != Form::ZERO {
            parts.insert(parts.partition_point(|&other| other < part), part);
        }
        FormSum(parts)
    }
}

impl FromIterator<Form> for FormSum {
    fn from_iter<I: IntoIterator<Item = Form>>(parts: I) -> FormSum {
        let mut parts: SmallVec<_> = parts.into_iter().filter(|&part| part != Form::ZERO).collect();
        parts.sort_unstable();
        FormSum(parts)
    }
}

impl From<Form> for FormSum {
    fn from(form: Form) -> FormSum {
        FormSum::from_iter([form])
    }
}

impl Forms {
    /// The sum as one tree.
    pub fn flatten(&mut self, sum: &FormSum) -> Form {
        sum.0.iter().fold(Form::ZERO, |total, &part| self.add(total, part))
    }

    pub fn negative_of_sum(&mut self, sum: &FormSum) -> FormSum {
        sum.0.iter().map(|&part| self.negative(part)).collect()
    }
}
