#pragma once

#include "core/base/control.h"

#include <filesystem>
#include <string>

namespace plml {

// All that differs between operating systems.

/// What this process may still take, within its container's limit. Infinite if the system does not say. Linux
/// says it in files below `root`.
double free_bytes(const std::filesystem::path& root = "/");

/// Reads a file, or standard input for "-". Throws InputError.
class InputFile {
public:
    explicit InputFile(const std::string& path);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    /// Gives the count, which is 0 at the end. Except on Windows, a silent pipe cannot keep it from being
    /// cancelled.
    std::size_t read_some(std::string& buffer, const Control& control) const;

private:
    int descriptor_;
};

/// If not, `errno` says why.
bool can_write_in(const std::filesystem::path& folder);

/// MinGW's exp uses the x87 unit, which is less precise on a new thread than on the first.
void round_as_other_threads_do();

bool errors_go_to_a_terminal();

/// False if the system is known to have no place for a window.
bool may_have_a_display();

/// Has the first Ctrl-C, or request to terminate, call `handler`. Also turns a closed pipe and a file that is
/// too large into failed writes, which unwind and remove any temporary file.
void catch_signals(void (*handler)(int));

}  // namespace plml
