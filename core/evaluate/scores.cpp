#include "core/evaluate/scores.h"

namespace plml {

void Confusion::add(std::span<const int> truth, std::span<const int> predicted) {
    for (std::size_t i = 0; i < truth.size(); ++i) counts_(truth[i], predicted[i]) += 1;
}

double Confusion::balanced_accuracy() const {
    double recalls = 0;
    double present = 0;
    for (Index label = 0; label < counts_.rows(); ++label) {
        const double size = counts_.row(label).sum();
        if (size == 0) continue;
        recalls += counts_(label, label) / size;
        ++present;
    }
    return recalls / present;
}

std::vector<int> predict_dataset(const Classifier& classifier, const Dataset& data, const Control& control) {
    return classifier.predict(classifier.model().training_set->space.to_model(data.values, control), control);
}

double accuracy_of(std::span<const int> truth, std::span<const int> predicted) {
    double right = 0;
    for (std::size_t i = 0; i < truth.size(); ++i) right += truth[i] == predicted[i] ? 1 : 0;
    return right / static_cast<double>(truth.size());
}

}  // namespace plml
