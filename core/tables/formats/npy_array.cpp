#include "core/tables/formats/npy_array.h"

#include "core/base/text.h"
#include "core/tables/formats/readers.h"
#include "core/tables/import/cell_values.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <bit>
#include <cmath>
#include <regex>

namespace plml {
namespace {

/// The x87's 80 bits, which NumPy pads to 16 bytes.
struct Extended {
    std::uint64_t digits;
    std::uint16_t sign_and_exponent;
    std::array<char, 6> padding;

    explicit operator double() const {
        const int exponent = sign_and_exponent & 0x7fff;
        // Other processors' long numbers lack the leading 1.
        if (digits >> 63 == 0 && exponent != 0) return std::nan("");
        return (sign_and_exponent >> 15 != 0 ? -1 : 1) *
               std::ldexp(static_cast<double>(digits), exponent - 16'383 - 63);
    }
};

template <class Value>
constexpr std::array readers_of{Numbers::read_as<Value>, Numbers::read_as<Value, true>};

[[noreturn]] void refuse_array(std::string_view fault) {
    throw InputError(fmt::format("The NumPy array is damaged or incomplete: {}.", fault));
}

/// What follows a key of the header, which is a dictionary of Python's.
std::string header_value(std::string_view header, std::string_view key, const std::regex& value) {
    const std::size_t at = header.find(key);
    const std::string rest(at == std::string_view::npos ? "" : header.substr(at + key.size(), 400));
    std::smatch found;
    if (!std::regex_search(rest, found, value)) refuse_array(fmt::format("its header has no {}", key));
    return found[1];
}

}  // namespace

NpyArray::NpyArray(std::string bytes) : bytes_(std::make_shared<std::string>(std::move(bytes))) {
    static const std::regex type(R"(^['"]\s*:\s*['"]?(\[|[^'"]*))");
    static const std::regex order(R"(^['"]\s*:\s*(True|False))");
    static const std::regex shape(R"(^['"]\s*:\s*\(([0-9L, ]*)\))");
    const std::string_view file = *bytes_;
    if (file.size() < 12 || !file.starts_with(npy_signature) || file[6] < 1 || file[6] > 3)
        refuse_array("its start is wrong");
    const std::size_t start = file[6] == 1 ? 10 : 12;
    const auto& length_readers = file[6] == 1 ? readers_of<std::uint16_t> : readers_of<std::uint32_t>;
    const double length =
        Numbers{file.data() + 8, 0, length_readers[std::endian::native == std::endian::big]}[0];
    if (length > static_cast<double>(file.size() - start)) refuse_array("it ends within its header");
    const std::string_view header = file.substr(start, static_cast<std::size_t>(length));
    data_ = header.data() + header.size();
    read_type(header_value(header, "descr", type));
    fortran_order_ = header_value(header, "fortran_order", order) == "True";

    double values = 1;
    for (const std::string& word : split(header_value(header, "shape", shape), ',')) {
        if (trimmed(word).empty()) continue;
        const double side = parse_number(trimmed(word.substr(0, word.find('L')))).value_or(HUGE_VAL);
        values *= side;
        if (side > (shape_.empty() ? limits::rows : limits::columns) ||
            (!shape_.empty() && static_cast<double>(width_) * side > limits::columns))
            fault_ = fmt::format("The NumPy array has more than the limit of {} rows or {} columns.",
                                 grouped(limits::rows), grouped(limits::columns));
        shape_.push_back(fault_.empty() || side <= limits::columns ? static_cast<std::int64_t>(side)
                                                                   : limits::rows + 1);
        if (shape_.size() > 1 && fault_.empty()) width_ *= shape_.back();
    }
    const auto held = static_cast<double>(file.data() + file.size() - data_);
    if (fault_.empty() && values * static_cast<double>(item_bytes_) > held)
        refuse_array(fmt::format("its header claims {:.0f} bytes of values, and it holds {:.0f}",
                                 values * static_cast<double>(item_bytes_), held));
    // Reading just the first of several would lose rows in silence.
    if (fault_.empty() && values * static_cast<double>(item_bytes_) < held)
        fault_ =
            "The file goes on after its NumPy array, as if several were saved into it. Save one, or use "
            "numpy.savez.";
}

void NpyArray::read_type(const std::string& type) {
    static const std::map<std::string, std::array<Numbers::Reader, 2>> readers{
        {"b1", readers_of<std::uint8_t>},  {"i1", readers_of<std::int8_t>},
        {"u1", readers_of<std::uint8_t>},  {"i2", readers_of<std::int16_t>},
        {"u2", readers_of<std::uint16_t>}, {"i4", readers_of<std::int32_t>},
        {"u4", readers_of<std::uint32_t>}, {"i8", readers_of<std::int64_t>},
        {"u8", readers_of<std::uint64_t>}, {"f2", readers_of<Eigen::half>},
        {"f4", readers_of<float>},         {"f8", readers_of<double>},
        {"f16", readers_of<Extended>}};
    const std::string code = type.substr(type.find_first_of("<>|=") == 0 ? 1 : 0);
    kind_ = code.empty() ? '?' : code.front();
    swapped_ = type.starts_with(std::endian::native == std::endian::little ? '>' : '<');
    const double size = code.empty() ? 0 : parse_number(code.substr(1)).value_or(0);
    if (readers.contains(code)) read_ = readers.at(code).at(swapped_);
    if (read_ || ((kind_ == 'U' || kind_ == 'S') && size >= 1 && size <= limits::cell_bytes)) {
        item_bytes_ = static_cast<std::int64_t>(size) * (kind_ == 'U' ? 4 : 1);
    } else if (kind_ == 'O') {
        fault_ =
            "The NumPy array holds pickled Python objects, which are never opened, since they can run code. "
            "Save it again after astype(float) or astype(str).";
    } else {
        fault_ = fmt::format("The NumPy array holds {}, and only real numbers or text can be read.",
                             kind_ == '[' ? "records" : "the type " + in_quotes(type));
    }
}

std::optional<ImageShape> NpyArray::image() const {
    std::vector<std::int64_t> sides(shape_.begin() + (shape_.empty() ? 0 : 1), shape_.end());
    std::erase(sides, 1);
    if (sides.size() != 2) return std::nullopt;
    return ImageShape{static_cast<int>(sides[1]), static_cast<int>(sides[0])};
}

std::string NpyArray::text_at(const char* item) const {
    std::string text(item, kind_ == 'S' ? item_bytes_ : 0);
    for (std::int64_t at = 0; kind_ == 'U' && at < item_bytes_; at += 4) {
        const double code = Numbers{item + at, 0, readers_of<std::int32_t>.at(swapped_)}[0];
        if (code == 0) break;
        if (!utf8proc_codepoint_valid(static_cast<utf8proc_int32_t>(code)))
            refuse_array("its text is not Unicode");
        std::array<utf8proc_uint8_t, 4> units{};
        text.append(units.begin(),
                    units.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), units.data()));
    }
    text.resize(std::min(text.find('\0'), text.size()));
    if (!is_utf8(text)) refuse_array("its text is not Unicode");
    return std::string(trimmed(text));
}

ColumnSource NpyArray::column(std::int64_t place, Declared declared) const {
    std::int64_t offset = place;
    if (fortran_order_) {
        // A row is still read with its last axis fastest, though the file has the first one so.
        offset = 0;
        for (std::size_t axis = shape_.size() - 1; axis > 0; place /= shape_[axis--])
            offset = offset * shape_[axis] + place % shape_[axis];
        offset *= rows();
    }
    const Numbers numbers{data_ + offset * item_bytes_,
                          static_cast<std::ptrdiff_t>((fortran_order_ ? 1 : width_) * item_bytes_), read_,
                          bytes_};
    if (kind_ == 'b' && declared != Declared::feature)
        return column_of_texts(static_cast<int>(rows()),
                               [&](int row) { return numbers[row] != 0 ? "True" : "False"; });
    if (holds_numbers()) return {.declared = declared, .numbers = numbers};
    return column_of_texts(static_cast<int>(rows()),
                           [&](int row) { return text_at(numbers.first + row * numbers.step); });
}

}  // namespace plml
