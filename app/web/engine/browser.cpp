// What page/worker.ts calls, and what it provides.
//
// A page from a file has no threads. Where the browser can suspend WebAssembly, each job gets a stack of its
// own and pauses every few milliseconds, so that commands are heard and pictures are drawn meanwhile.
// Elsewhere a job runs to its end.

#include "app/web/engine/page.h"

extern "C" {
void page_post(const char* bytes, std::size_t size);
/// Has `engine_poll` called soon.
void page_wake();
/// Has `engine_run` called with the task, on a new stack.
void page_start(plml::Executor::Task* task);
void page_pause(double milliseconds);

void* stack_pointer() asm("emscripten_stack_get_current");
void set_stack_pointer(void* pointer) asm("_emscripten_stack_restore");
}

namespace {

using namespace plml;

struct Engine {
    explicit Engine(bool suspends)
        : executor(suspends ? Executor::Threads::background : Executor::Threads::callers, page_wake) {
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
    const auto wait = static_cast<Engine*>(engine)->executor.poll();
    static_cast<Engine*>(engine)->report();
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
