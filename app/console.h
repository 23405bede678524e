#pragma once

#include "core/base/control.h"

#include <functional>
#include <string_view>

// The process's side of things: standard streams, signals and exit codes.
namespace plml {

enum ExitCode { exit_done = 0, exit_failed = 1, exit_bad_input = 2, exit_interrupted = 130 };

/// Runs a program, and turns whatever it throws into a message and an exit code.
int run_guarded(std::string_view program, const std::function<int()>& body);

/// Whether Ctrl-C or a request to terminate has come. A second one ends the process at once.
bool interrupted();

/// Stops on Ctrl-C, and draws a progress bar if standard error is a terminal.
Control console_control();

/// The message, and the flags that can mend it.
std::string with_flags(const Message& message);

void print(std::string_view text);
void print_warnings(const Warnings& warnings);

}  // namespace plml
