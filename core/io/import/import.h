#pragma once

#include "core/data/dataset.h"
#include "core/io/import/column_roles.h"
#include "core/io/import/read_table.h"
#include "core/project/offer.h"

namespace plml {

struct Imported {
    Dataset data;
    Warnings warnings;
    /// What was guessed, in sentences for the user.
    std::vector<std::string> notes;
    std::vector<Offer> offers;
    std::vector<std::string> label_choices;

    /// Warns, and offers the cure. `advice` names its flag.
    void doubt(Offer offer, std::string_view advice) {
        warnings.push_back(offer.doubt + " " + std::string(advice));
        offers.push_back(std::move(offer));
    }
};

/// Turns a table into a data set. Takes the profile's values. Throws InputError.
Imported import_table(const Table& table, TableProfile profile, const ColumnRoles& chosen,
                      const ColumnOptions& options);
Imported import_table(const Table& table, const ColumnOptions& options, const Control& control = {});

/// A column's cells as they were written.
IdColumn id_column(const Table& table, int column);

enum class LabelNeed { required, optional };

}  // namespace plml
