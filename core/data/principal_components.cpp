#include "core/data/principal_components.h"

#include "core/base/parallel.h"
#include "core/base/system.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

namespace plml {
namespace {

Matrix scatter_matrix(Index rows, Index columns, const RowReader& read, const Control& control) {
    constexpr Index block = 256;
    const Index parts = std::min<Index>(columns > 2000 ? 2 : 8, block_count(rows, block));
    require_memory(8.0 * static_cast<double>((parts + 3) * columns * columns), "PCA");
    std::atomic<Index> done = 0;
    return parallel_sum(rows, block_count(rows, parts), control, [&](Index first, Index last) {
        Matrix sum = Matrix::Zero(columns, columns);
        for (Index begin = first; begin < last; begin += block) {
            control.check();
            const Index end = std::min(begin + block, last);
            add_scatter(read(begin, end), sum);
            control.report("PCA", static_cast<double>(done += end - begin) / static_cast<double>(rows));
        }
        return sum;
    });
}

/// Eigen's solver cannot be stopped, so a large problem gets a thread that a cancelled caller leaves behind.
EigenPairs cancellable_eigen(Matrix symmetric, const Control& control) {
    if (!has_threads || symmetric.rows() <= 200 || !control.should_stop) return symmetric_eigen(symmetric);
    const auto wanted = std::make_shared<bool>();
    std::packaged_task<EigenPairs()> task([matrix = std::move(symmetric), caller = std::weak_ptr(wanted)] {
        // One at a time, or a dragged slider would pile them up.
        static std::mutex turn;
        const std::scoped_lock lock(turn);
        return caller.expired() ? EigenPairs() : symmetric_eigen(matrix);
    });
    std::future<EigenPairs> result = task.get_future();
    std::thread(std::move(task)).detach();
    while (result.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) control.check();
    return result.get();
}

/// With more columns than rows, the small matrix of the rows' products has the same eigenvalues.
EigenPairs from_row_products(const Matrix& centred, const Control& control) {
    const Matrix columns = centred.transpose();
    const auto read = [&](Index begin, Index end) { return Matrix(columns.middleRows(begin, end - begin)); };
    EigenPairs pairs =
        cancellable_eigen(scatter_matrix(columns.rows(), columns.cols(), read, control), control);
    pairs.vectors = product(pairs.vectors, centred);
    for (auto vector : pairs.vectors.rowwise()) vector.normalize();
    return pairs;
}

}  // namespace

EigenPairs principal_components(Index rows, Index columns, const RowReader& read, const Control& control) {
    EigenPairs pairs = columns > rows
                           ? from_row_products(read(0, rows), control)
                           : cancellable_eigen(scatter_matrix(rows, columns, read, control), control);
    pairs.values = pairs.values.cwiseMax(0) / static_cast<double>(rows);
    for (auto vector : pairs.vectors.rowwise()) {
        if (-vector.minCoeff() > vector.maxCoeff() + 1e-9) vector = -vector;
    }
    return pairs;
}

Index components_to_keep(const Vector& variances, double wanted) {
    const Index rank = std::max<Index>(1, (variances.array() > 1e-12 * variances[0]).count());
    if (wanted >= 1) return std::min(rank, static_cast<Index>(wanted));
    const double enough = wanted * variances.sum();
    Index count = 0;
    for (double explained = 0; count < rank && explained < enough; ++count) explained += variances[count];
    return std::max<Index>(count, 1);
}

}  // namespace plml
