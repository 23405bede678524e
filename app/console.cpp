#include "app/console.h"

#include "core/base/system.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <system_error>
#include <utility>

namespace plml {
namespace {

std::atomic<bool> interrupt_seen = false;

/// The reader of our output has gone, as `head` does. That is no fault.
class ClosedPipe : public std::exception {};

void write_error(const std::string& text) {
    std::fputs(text.c_str(), stderr);
}

class ProgressBar {
public:
    void show(std::string_view activity, double fraction) {
        const std::unique_lock lock(mutex_, std::try_to_lock);
        if (!lock || activity.empty() || since_drawn_.seconds() < 0.1) return;
        since_drawn_.lap();
        constexpr int width = 24;
        write_error(fmt::format("\r\x1b[K{:<20} [{:<{}}] {:3.0f}%", activity,
                                std::string(static_cast<std::size_t>(fraction * width), '#'), width,
                                100 * fraction));
        visible_ = true;
    }

    void clear() {
        const std::scoped_lock lock(mutex_);
        if (std::exchange(visible_, false)) write_error("\r\x1b[K");
    }

private:
    std::mutex mutex_;
    Stopwatch since_drawn_;
    bool visible_ = false;
};

ProgressBar progress_bar;

}  // namespace

std::string with_flags(const Message& message) {
    std::vector<std::string> flags = message.options;
    for (std::string& flag : flags) flag.insert(0, "--");
    return flags.empty() ? message.text : fmt::format("{} See {}.", message.text, listed(flags));
}

int run_guarded(std::string_view program, const std::function<int()>& body) {
    const auto fail = [&](const Message& message, ExitCode code) {
        progress_bar.clear();
        write_error(fmt::format("{}: {}\n", program, with_flags(message)));
        return code;
    };
    catch_signals([](int) { interrupt_seen = true; });
    try {
        return body();
    } catch (const ClosedPipe&) {
        return exit_done;
    } catch (const Cancelled&) {
        return fail("Interrupted.", exit_interrupted);
    } catch (const InputError& error) {
        return fail(failure_message(error), exit_bad_input);
    } catch (const std::exception& error) {
        return fail(failure_message(error), exit_failed);
    }
}

bool interrupted() {
    return interrupt_seen;
}

Control console_control() {
    Control control{interrupted};
    if (errors_go_to_a_terminal())
        control.on_progress = [](std::string_view activity, double fraction) {
            progress_bar.show(activity, fraction);
        };
    return control;
}

void print(std::string_view text) {
    progress_bar.clear();
    if (interrupted()) throw Cancelled();
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
    if (errno == EPIPE) throw ClosedPipe();
    throw std::runtime_error("Cannot write to standard output: " + std::generic_category().message(errno) +
                             ".");
}

void print_warnings(const Warnings& warnings) {
    progress_bar.clear();
    for (const Message& warning : warnings) write_error("warning: " + with_flags(warning) + "\n");
}

}  // namespace plml
