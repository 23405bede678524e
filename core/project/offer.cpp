#include "core/project/offer.h"

#include "core/base/text.h"

#include <algorithm>

namespace plml {

namespace {

void forget_role(ColumnOptions& options, const std::string& column) {
    for (auto* lists :
         {&options.features, &options.ignore, &options.one_hot, &options.ids, &options.include}) {
        std::erase(*lists, column);
        for (std::string& list : *lists) {
            std::vector<std::string> names = split(list, ',');
            if (std::erase(names, column) > 0) list = joined(names, ",");
        }
    }
    if (options.group == column) options.group.clear();
}

}  // namespace

ReadOptions with_cure(ReadOptions options, const Offer& offer) {
    ColumnOptions& columns = options.columns;
    for (const std::string& subject : offer.subjects) {
        switch (offer.cure) {
            case Offer::Cure::take_as_label:
                forget_role(columns, subject);
                columns.label = subject;
                columns.bins = 0;
                columns.cuts.clear();
                break;
            case Offer::Cure::cut_in_three: columns.bins = 3; break;
            case Offer::Cure::leave_out:
                forget_role(columns, subject);
                columns.ignore.push_back(subject);
                break;
            case Offer::Cure::use_as_feature:
                forget_role(columns, subject);
                columns.include.push_back(subject);
                break;
            case Offer::Cure::treat_as_missing: columns.missing_values.push_back(subject); break;
            case Offer::Cure::keep_as_value: options.format.not_missing.push_back(subject); break;
        }
    }
    return options;
}

}  // namespace plml
