// What page/worker.ts calls, and what it provides.
//
// A page from a file has no threads. Where the browser can suspend WebAssembly, each job gets a stack of its
// own and pauses every few milliseconds, so that commands are heard and pictures are drawn meanwhile.
// Elsewhere a job gives way when a command waits, and starts again if it is still wanted.

#include "app/web/engine/page.h"

extern "C" {
void page_post(const char* bytes, std::size_t size);
/// Has `engine_poll` called soon.
void page_wake();
/// Has `engine_run` called with the task, on a new stack.
void page_start(plml::Executor::Task* task);
void page_pause(double milliseconds);
bool page_has_spoken();

void* stack_pointer() asm("emscripten_stack_get_current");
void set_stack_pointer(void* pointer) asm("_emscripten_stack_restore");
}

namespace {

using namespace plml;

struct Engine {
    explicit Engine(bool suspends)
        : executor(suspends ? Executor::Threads::background : Executor::Threads::callers, page_wake) {
        if (!suspends) {
            executor.caller_is_needed = [this] { return look_up(); };
            return;
        }
        executor.start_thread = [](Executor::Task task) { page_start(new Executor::Task(std::move(task))); };
        executor.sleep = [this](Executor::Clock::duration time) {
            pause(std::chrono::duration<double, std::milli>(time).count());
        };
        executor.interrupted = [this] {
            if (turn_ends && Executor::Clock::now() > *turn_ends) pause(0);
            return false;
        };
    }

    void pause(double milliseconds) {
        // The browser keeps a suspended call's own stack, but not the one in memory.
        void* const stack = stack_pointer();
        turn_ends.reset();
        page_pause(milliseconds);
        set_stack_pointer(stack);
        turn_ends = Executor::Clock::now() + std::chrono::milliseconds(6);
    }

    /// From within a job that cannot pause: shows how far it is, and tells whether a command waits.
    bool look_up() {
        if (is_needed || since_look.seconds() < 0.01) return is_needed;
        if (!is_showing && since_shown.seconds() > 0.4) {
            is_showing = true;
            // A result is delivered, then drawn, and then its picture is delivered.
            for (int round = 0; round < 3; ++round) executor.poll();
            report();
            is_showing = false;
            since_shown.lap();
        }
        since_look.lap();
        return is_needed = page_has_spoken();
    }

    void report() {
        if (const Json changes = page.report(); !changes.empty()) {
            std::string bytes;
            Json::to_msgpack(changes, bytes);
            page_post(bytes.data(), bytes.size());
        }
    }

    Executor executor;
    Page page{executor};
    /// Empty unless a job that can pause is running.
    std::optional<Executor::Clock::time_point> turn_ends;
    bool is_needed = false;
    bool is_showing = false;
    Stopwatch since_look;
    Stopwatch since_shown;
};

}  // namespace

extern "C" {

void* engine_create(bool suspends) {
    return new Engine(suspends);
}

void engine_receive(void* engine, const char* bytes, std::size_t size) {
    static_cast<Engine*>(engine)->page.receive(Json::from_msgpack(bytes, bytes + size));
}

/// Gives the milliseconds until it should be called again, or −1.
double engine_poll(void* engine) {
    Engine& own = *static_cast<Engine*>(engine);
    own.is_needed = false;
    own.since_shown = own.since_look = {};
    const auto wait = own.executor.poll();
    own.report();
    return wait ? std::chrono::duration<double, std::milli>(*wait).count() : -1;
}

void engine_run(void* engine, Executor::Task* task) {
    auto& turn_ends = static_cast<Engine*>(engine)->turn_ends;
    // The first turn is long enough for a first result.
    turn_ends = Executor::Clock::now() + std::chrono::milliseconds(30);
    (*std::unique_ptr<Executor::Task>(task))();
    turn_ends.reset();
}
}
