#pragma once

#include "core/learn/classifier.h"

#include <span>
#include <vector>

namespace plml {

/// How often each true class (row) was given each class (column).
class Confusion {
public:
    Confusion() = default;
    explicit Confusion(Index classes) : counts_(Matrix::Zero(classes, classes)) {}

    void add(std::span<const int> truth, std::span<const int> predicted);

    const Matrix& counts() const { return counts_; }
    Index rows() const { return static_cast<Index>(counts_.sum()); }
    double accuracy() const { return counts_.trace() / counts_.sum(); }
    /// The mean of the recalls of the classes that occur.
    double balanced_accuracy() const;

private:
    Matrix counts_;
};

std::vector<int> predict_dataset(const Classifier& classifier, const Dataset& data,
                                 const Control& control = {});
double accuracy_of(std::span<const int> truth, std::span<const int> predicted);

}  // namespace plml
