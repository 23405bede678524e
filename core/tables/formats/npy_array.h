#pragma once

#include "core/tables/import/table.h"

namespace plml {

/// The content of one .npy file.
class NpyArray {
public:
    /// Checks the header against the size of the file and against the limits, and allocates nothing by it.
    /// Throws InputError.
    explicit NpyArray(std::string bytes);

    /// 0 for a single value.
    std::int64_t rows() const { return shape_.empty() ? 0 : shape_.front(); }
    /// The values in a row, which is all that lies along the other axes.
    std::int64_t width() const { return width_; }
    bool holds_numbers() const { return read_ != nullptr; }
    /// Why it cannot be read, if its type is at fault.
    const std::string& fault() const { return fault_; }
    std::optional<ImageShape> image() const;
    /// Numbers are declared as `declared`.
    ColumnSource column(std::int64_t place, Declared declared) const;

private:
    void read_type(const std::string& type);
    std::string text_at(const char* item) const;

    std::shared_ptr<const std::string> bytes_;
    const char* data_ = nullptr;
    std::vector<std::int64_t> shape_;
    std::int64_t width_ = 1;
    std::int64_t item_bytes_ = 0;
    bool fortran_order_ = false;
    bool swapped_ = false;
    char kind_ = 0;
    Numbers::Reader read_ = nullptr;
    std::string fault_;
};

}  // namespace plml
