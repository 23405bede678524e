#pragma once

#include "core/storage/project_json.h"

// The numbers of a project file. They follow its JSON header, which holds their places.

namespace plml {

template <class T>
std::string_view bytes_of(const T* values, std::size_t count) {
    return {reinterpret_cast<const char*>(values), count * sizeof(T)};
}

/// Throws InputError, saying that `what` cannot be right.
void require_consistent(bool holds, std::string_view what);

/// Each call gives the place of what it has added.
class ArrayWriter {
public:
    /// `matrix` must live until the blocks are written.
    Json array(const Matrix& matrix);
    Json copy(Matrix matrix);
    Json list(const std::vector<int>& values);

    const std::vector<std::string_view>& blocks() const { return blocks_; }

private:
    std::vector<std::string_view> blocks_;
    std::vector<std::unique_ptr<Matrix>> copies_;
    std::size_t offset_ = 0;
};

/// Trusts nothing: a file with a right checksum may still have been written by something else.
class ArrayReader {
public:
    explicit ArrayReader(std::string_view arrays) : arrays_(arrays) {}

    Matrix array(const Json& place) const;
    Matrix finite(const Json& place) const;
    Matrix shaped(const Json& place, Index rows, Index columns) const;
    std::vector<int> list(const Json& place, Index low, Index past_high) const;

private:
    std::string_view arrays_;
};

Json runs_json(const std::vector<Run>& runs, ArrayWriter& arrays);
/// Throws InputError or Json::exception.
std::vector<Run> read_runs(const Json& json, const ArrayReader& arrays);

}  // namespace plml
