#include "app/cli/commands.h"
#include "app/console.h"
#include "core/base/parallel.h"

#include <map>

int main(int argc, char** argv) {
    using namespace plml;
    return run_guarded("plml", [&] {
        const auto arguments = parse_command(argc, argv);
        if (!arguments) return exit_done;
        const std::map<std::string, decltype(&run_train)> commands{
            {"train", run_train},     {"predict", run_predict}, {"info", run_info},
            {"compare", run_compare}, {"tune", run_tune},       {"embed", run_embed},
            {"sweep", run_sweeps},    {"explain", run_explain}, {"generate", run_generate},
            {"grade", run_grade}};
        const auto thread_limit = arguments->threads > 0 ? limit_threads(arguments->threads) : nullptr;
        commands.at(arguments->command)(*arguments, console_control());
        return exit_done;
    });
}
