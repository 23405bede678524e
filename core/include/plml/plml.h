#pragma once

#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

// The installed interface of Parametric Local Metric Learning. It needs only the standard library.
#pragma GCC visibility push(default)

namespace plml {

/// Bad data, a bad setting or a file that cannot be used. The message names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A trained model. It never changes, is cheap to copy, and may be used from several threads at once.
class Predictor {
public:
    /// One value for each feature, in the data's own units. NaN is a missing value.
    using Row = std::vector<double>;
    /// The model's settings, as the plml command names them: {{"anchors", "40"}, {"scale", "uniform"}}.
    /// Its flags for reading files and for threads are not among them.
    using Options = std::map<std::string, std::string>;

    /// Labels are UTF-8.
    static Predictor train(const std::vector<Row>& rows, const std::vector<std::string>& labels,
                           const Options& options = {});
    /// Trains on every row of a data file. An empty `label` is guessed.
    static Predictor train_file(const std::string& path, const Options& options = {},
                                const std::string& label = {});
    /// Opens a .plml project.
    static Predictor load(const std::string& path);
    void save(const std::string& path) const;

    std::vector<std::string> predict(const std::vector<Row>& rows) const;
    /// For each row, the probability of each of `classes()`.
    std::vector<Row> probabilities(const std::vector<Row>& rows) const;
    /// How much of each anchor's metric goes into the metric at a place. The weights add up to 1.
    Row weights_at(const Row& row) const;
    /// Under the metric at `from`, so the way back may differ.
    double distance(const Row& from, const Row& to) const;

    std::vector<Row> anchors() const;
    std::vector<std::string> features() const;
    std::vector<std::string> classes() const;
    std::vector<std::string> warnings() const;

private:
    struct [[gnu::visibility("hidden")]] State;
    explicit Predictor(std::shared_ptr<const State> state);

    std::shared_ptr<const State> state_;
};

}  // namespace plml

#pragma GCC visibility pop
