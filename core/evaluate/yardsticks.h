#pragma once

#include "core/data/dataset.h"
#include "core/data/random.h"

#include <array>

// Classifiers that analysts know, with their usual settings.
namespace plml {

/// What a yardstick learns from and answers: standardised, with means for the missing cells.
struct PlainSplit {
    PlainSplit(const Dataset& data, const Rows& rows, Matrix unseen, const Control& control = {});

    Matrix training;
    std::vector<int> labels;
    int classes = 0;
    Matrix queries;
};

/// Each gives a row of probabilities for each query.
Matrix commonest_class(const PlainSplit& split, Random random, const Control& control);
/// Multinomial, with a penalty of half the squared weights beside the summed loss.
Matrix logistic_regression(const PlainSplit& split, Random random, const Control& control);
/// Breiman's, of 100 trees that are grown in full.
Matrix random_forest(const PlainSplit& split, Random random, const Control& control);

/// A classifier that is only scored, to show how good a score is.
struct Yardstick {
    std::string_view name;
    std::string_view title;
    decltype(&commonest_class) probabilities;
    /// With more, it would take longer than all the methods.
    int most_classes = 1 << 30;
};

inline constexpr std::array yardsticks{Yardstick{"forest", "Random forest", random_forest},
                                       Yardstick{"logistic", "Logistic regression", logistic_regression, 100},
                                       Yardstick{"majority", "Commonest class", commonest_class}};

}  // namespace plml
