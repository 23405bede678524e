#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

// The installed interface of Parametric Local Metric Learning. It needs only the standard library.

#ifndef _WIN32
#define PLML_API __attribute__((visibility("default")))
#define PLML_HIDDEN __attribute__((visibility("hidden")))
#elif defined(PLML_BUILDING_LIBRARY)
#define PLML_API __declspec(dllexport)
#define PLML_HIDDEN
#else
#define PLML_API __declspec(dllimport)
#define PLML_HIDDEN
#endif

namespace plml {

/// Bad data, a bad setting or a file that cannot be used. The message names the cause.
class PLML_API Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Work was given up because `Monitor::should_stop` said so.
class PLML_API Stopped : public Error {
public:
    using Error::Error;
};

/// Numbers that the caller owns, with a row for each point. The steps count numbers, not bytes.
struct MatrixView {
    /// For rows that lie one after the other.
    MatrixView(const double* first, std::size_t row_count, std::size_t column_count)
        : MatrixView(first, row_count, column_count, static_cast<std::ptrdiff_t>(column_count), 1) {}
    MatrixView(const double* first, std::size_t row_count, std::size_t column_count,
               std::ptrdiff_t to_next_row, std::ptrdiff_t to_next_column)
        : values(first),
          rows(row_count),
          columns(column_count),
          row_step(to_next_row),
          column_step(to_next_column) {}

    const double* values;
    std::size_t rows;
    std::size_t columns;
    std::ptrdiff_t row_step;
    std::ptrdiff_t column_step;
};

/// A result, with its rows one after the other.
struct Array {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<double> values;

    double operator()(std::size_t row, std::size_t column) const { return values[row * columns + column]; }
    MatrixView view() const { return {values.data(), rows, columns}; }
};

/// Watches one call. Both functions may be empty. They are called often, and from several threads at once.
struct Monitor {
    std::function<bool()> should_stop;
    std::function<void(const std::string& activity, double fraction)> on_progress;
    /// At most so many, or all cores for 0. No result depends on it.
    int threads = 0;
};

/// A trained model. It never changes, is cheap to copy, and may be used from several threads at once.
class PLML_API Predictor {
public:
    /// One value for each feature, in the data's own units. NaN is a missing value.
    using Row = std::vector<double>;
    /// The model's settings, as the plml command names them: {{"anchors", "40"}, {"scale", "uniform"}}.
    /// Its flags for reading files and for threads are not among them.
    using Options = std::map<std::string, std::string>;

    /// Labels are UTF-8.
    static Predictor train(const std::vector<Row>& rows, const std::vector<std::string>& labels,
                           const Options& options = {});

    /// Where a feature comes from. A category is a column with one feature, of 0 or 1, for each of its
    /// levels.
    struct Source {
        std::string column;
        bool is_level = false;
        std::string level;
    };

    /// The classes of the rows, each as a position in `classes`.
    struct Labels {
        std::vector<std::string> classes;
        std::vector<int> of_rows;
    };

    /// Without `sources`, the features have no names.
    static Predictor train(const MatrixView& rows, const Labels& labels, const Options& options = {},
                           const std::vector<Source>& sources = {}, const Monitor& monitor = {});
    /// Trains as `plml train` does. The options also take its flags for reading: {{"label", "kind"}}.
    static Predictor train_file(const std::string& path, const Options& options = {},
                                const Monitor& monitor = {});

    /// Opens a .plml project.
    static Predictor load(const std::string& path);
    void save(const std::string& path) const;
    /// The same project, in memory.
    static Predictor from_bytes(const std::string& bytes);
    std::string to_bytes() const;

    std::vector<std::string> predict(const std::vector<Row>& rows) const;

    /// Under the metric at `from`, so the way back may differ.
    double distance(const Row& from, const Row& to) const;

    /// The features of another data file, as `plml predict` reads them. The options are its flags for the
    /// file's layout. A row that cannot be read is an error.
    Array read_rows(const std::string& path, const Options& options = {}, const Monitor& monitor = {}) const;

    /// Each row's class, as a position in `classes()`.
    std::vector<int> predict(const MatrixView& rows, const Monitor& monitor = {}) const;
    /// For each row, the probability of each of `classes()`.
    Array probabilities(const MatrixView& rows, const Monitor& monitor = {}) const;
    /// For each row, how much of each anchor's metric goes into the metric there. They add up to 1.
    Array weights_at(const MatrixView& rows, const Monitor& monitor = {}) const;
    /// For each row, the features × features matrix M in the data's units, so that a small step s from that
    /// row has the squared length sᵀMs. With the scaling "unit" there is no such matrix, and this fails.
    Array metrics_at(const MatrixView& rows, const Monitor& monitor = {}) const;
    /// The same for each anchor, with the floor. `weights_at` mixes them into `metrics_at`, except for DANN
    /// and along bent columns.
    Array basis_metrics() const;

    struct Neighbours {
        Array distances;
        /// For each distance, the position of that row among those that the model was given.
        std::vector<int> rows;
    };

    /// The `count` nearest training rows under each row's own metric, the nearest first.
    Neighbours neighbours(const MatrixView& rows, int count, const Monitor& monitor = {}) const;
    /// Places on the embedding, in 2 or 3 dimensions. The first call lays the training rows out.
    Array embed(const MatrixView& rows, int dimensions = 2, const Monitor& monitor = {}) const;

    /// Every setting, as it was asked for.
    Options settings() const;
    /// Empty if the features have no names.
    std::vector<Source> sources() const;
    std::vector<Row> anchors() const;
    std::vector<std::string> features() const;
    std::vector<std::string> classes() const;
    std::vector<std::string> warnings() const;

private:
    struct PLML_HIDDEN State;
    explicit Predictor(std::shared_ptr<const State> state);

    std::shared_ptr<const State> state_;
};

}  // namespace plml
