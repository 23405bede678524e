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

    explicit Confusion(Matrix counts) : counts_(std::move(counts)) {}

    void add(std::span<const int> truth, std::span<const int> predicted);

    const Matrix& counts() const { return counts_; }
    Index rows() const { return static_cast<Index>(counts_.sum()); }
    double accuracy() const { return counts_.trace() / counts_.sum(); }
    /// The mean of the recalls of the classes that occur.
    double balanced_accuracy() const;
    /// NaN for a class that does not occur, that is never given, and that does neither.
    double recall(Index label) const { return share(counts_(label, label), counts_.row(label).sum()); }
    double precision(Index label) const { return share(counts_(label, label), counts_.col(label).sum()); }
    double f1(Index label) const {
        return share(2 * counts_(label, label), counts_.row(label).sum() + counts_.col(label).sum());
    }

private:
    static double share(double part, double whole) { return whole > 0 ? part / whole : std::nan(""); }

    Matrix counts_;
};

std::vector<int> predict_dataset(const Classifier& classifier, const Dataset& data,
                                 const Control& control = {});
/// The commonest of the labels, which are not empty.
int majority_class(std::span<const int> labels);
/// The share of `truth` that always answering with the commonest class among `training` gets right.
double majority_rate(std::span<const int> training, std::span<const int> truth);
/// Empty unless the accuracy is below that rate.
Warnings below_majority_warning(double accuracy, double majority);
/// What each row adds to a score, which is the mean of these.
Vector score_by_row(Score score, const Answers& answers, std::span<const int> truth);
/// "accuracy", "balanced accuracy" and so on.
std::string_view score_title(Score score);
double accuracy_of(std::span<const int> truth, std::span<const int> predicted);

}  // namespace plml
