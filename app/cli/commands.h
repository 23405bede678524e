#pragma once

#include "app/arguments.h"

namespace plml {

void run_train(const CommandArguments& arguments, const Control& control);
void run_predict(const CommandArguments& arguments, const Control& control);
void run_explain(const CommandArguments& arguments, const Control& control);
void run_compare(const CommandArguments& arguments, const Control& control);
void run_tune(const CommandArguments& arguments, const Control& control);
void run_sweeps(const CommandArguments& arguments, const Control& control);
void run_embed(const CommandArguments& arguments, const Control& control);

}  // namespace plml
