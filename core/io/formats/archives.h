#pragma once

#include "core/base/control.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

// Both throw InputError for a damaged archive, and for one that expands past the limits.
namespace plml {

bool is_gzip(std::string_view bytes);
std::string gunzip(std::string_view bytes, const Control& control);

bool is_zip(std::string_view bytes);

class ZipArchive {
public:
    /// `bytes` must outlive the archive.
    explicit ZipArchive(std::string_view bytes);
    ZipArchive(const ZipArchive&) = delete;
    ZipArchive& operator=(const ZipArchive&) = delete;
    ~ZipArchive();

    /// Nothing if there is no such member.
    std::optional<std::string> read(const std::string& name, const Control& control);

    struct Cursor {
        std::string_view bytes;
        std::size_t position = 0;
    };

private:
    Cursor cursor_;
    void* handle_;
};

}  // namespace plml
