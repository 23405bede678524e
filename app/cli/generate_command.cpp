#include "app/cli/commands.h"
#include "app/console.h"
#include "core/data/examples.h"
#include "core/io/export/tables.h"

#include <fmt/format.h>

namespace plml {

void run_generate(const CommandArguments& arguments, const Control& /*control*/) {
    if (arguments.list) {
        for (const Example& example : examples())
            print(fmt::format("{:<14}{}D  {}\n", example.name, example.dimensions, example.story));
        return;
    }
    if (arguments.example.empty()) throw InputError("Name an example. 'plml generate --list' shows them.");
    const Example& example = find_example(arguments.example);
    const int points = arguments.points.value_or(arguments.test_rows ? example_test_points : example.points);
    const Stream stream = arguments.test_rows ? Stream::example_test : Stream::example;
    write_dataset(generate(example, points, arguments.noise.value_or(example.noise), arguments.seed, stream),
                  print);
}

}  // namespace plml
