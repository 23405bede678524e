#pragma once

#include "core/project/project.h"

namespace plml {

/// The classes that `names` stand for, in the schema's order. An item may list several, between commas.
/// Throws InputError for an unknown name.
std::vector<int> classes_named(const Schema& schema, const std::vector<std::string>& names);

/// Only the rows whose class is among `classes`, which become the data's classes.
Dataset with_only(const Dataset& data, const std::vector<std::string>& classes);

/// Trains and scores on these classes alone. The rows keep their numbers. Throws InputError for fewer than
/// two.
Project with_classes(Project project, const std::vector<int>& labels);

}  // namespace plml
