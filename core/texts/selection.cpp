#include "core/texts/selection.h"

#include "core/base/linear_algebra.h"
#include "core/base/ranking.h"
#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/inspect/column_importance.h"
#include "core/inspect/probe.h"
#include "core/scene/row_colours.h"
#include "core/scene/shown_rows.h"
#include "core/texts/html.h"

#include <fmt/format.h>

namespace plml {
namespace {

using Pieces = std::vector<std::string>;

/// The likeliest classes with their probabilities, on a line of their own.
std::string probabilities_html(const SceneInput& input, const Vector& probabilities) {
    Pieces parts;
    for (const int label : largest_entries(probabilities, 3)) {
        if (probabilities[label] < 0.005) break;
        parts.push_back(
            (probabilities[label] > 0.99 ? "&gt;99" : fmt::format("{:.0f}", 100 * probabilities[label])) +
            "%&nbsp;" + class_html(input.placed->schema, label, input.palette, 12));
    }
    const bool decided = !input.fit->classifier.decides_by_vote();
    return "<div>Probability: " + joined(parts, ", ") +
           (decided ? ". With class weights or a threshold, this decides, and not the vote." : "") + "</div>";
}

/// Says in rich text why one row gets its class. It refers to its arguments, and the input must have a fit.
class RowTexts {
public:
    RowTexts(const SceneInput& input, Index row, const Explanation& explanation)
        : input_(input),
          placed_(*input.placed),
          set_(*input.fit->model().training_set),
          row_(row),
          explanation_(explanation) {
        if (input.view.image) pictures_.emplace(*placed_.training_table, *input.view.image);
    }

    /// The row, its class and the model's answer.
    std::string verdict() const {
        const int label = placed_.labels[row_];
        const int answer = explanation_.answer;
        const Palette& palette = input_.palette;
        const std::string ids = placed_.id_text(row_);
        std::string html = "<b>" + row_name(placed_.ids[row_]) + "</b> is " + class_name(label) + "<br>";
        if (!ids.empty()) html += "<i>" + user_html(ids, 600) + "</i><br>";
        html += row_ >= placed_.training_rows ? "Held out, and classified as "
                                              : "It trains. Without it and any copies, it gets ";
        html += class_name(answer) + ": " +
                (answer == label ? coloured("right", palette.right())
                                 : coloured("<b>wrong</b>", palette.wrong()));
        if (pictures_)
            html = "<table><tr><td>" + picture(placed_.values(row_), 56) + "</td><td>&nbsp;</td><td>" + html +
                   "</td></tr></table>";
        return html + probabilities_html(input_, explanation_.probabilities) + remarks();
    }

    /// The nearest rows under the learned metric beside the Euclidean ones.
    std::string neighbours() const {
        constexpr std::size_t most_listed = 15;
        const Method method = input_.fit->model().settings.method;
        const bool compares = method != Method::euclidean;
        const auto heading = [&](Method of, const Explanation::Ranking& ranking) {
            const bool counts_votes =
                ranking.vote.voters.size() > 1 || !input_.fit->classifier.decides_by_vote();
            return fmt::format("<td width='50%' colspan='{}'>{}", pictures_ ? 2 : 1, method_title(of)) +
                   (counts_votes ? "<br>votes " + class_name(ranking.vote.winner, 6) : "") + "</td>";
        };
        std::string table = "<tr>" + heading(method, explanation_.learned) +
                            (compares ? heading(Method::euclidean, explanation_.euclidean) : "") + "</tr>";
        const std::size_t count = std::min(explanation_.learned.nearest.size(), most_listed);
        for (std::size_t rank = 0; rank < count; ++rank) {
            table += "<tr>" + neighbour_cells(explanation_.learned, rank) +
                     (compares ? neighbour_cells(explanation_.euclidean, rank) : "") + "</tr>";
        }
        const Index unlisted = std::ssize(explanation_.learned.vote.voters) - static_cast<Index>(count);
        return "<p style='margin-top: 8px; margin-bottom: 0'><b>Nearest training rows</b></p><table "
               "width='100%' "
               "cellspacing='2'>" +
               table + "</table>" +
               footnote(fmt::format("Class, distance and row. Those in bold {}{}.",
                                    input_.fit->model().settings.vote == Vote::soft ? "count most" : "vote",
                                    unlisted > 0 ? fmt::format(", and {} more", unlisted) : ""),
                        input_.palette);
    }

    /// The columns that make up the distances to the winner and to the nearest rival.
    std::string contributions() const {
        std::vector<Target> targets;
        Pieces headings;
        const auto add = [&](const std::string& role, const Neighbour& neighbour) {
            const Vector values = values_of(neighbour);
            targets.push_back(
                {neighbour, values,
                 plml::contributions(set_.space, explanation_.metric, placed_.values(row_), values)});
            headings.push_back(role + "<br>" + class_name(set_.labels()[neighbour.point], 10) +
                               "<br><small>" + row_link(set_.row_numbers[neighbour.point]) +
                               "<br>d² = " + short_number(neighbour.squared_distance) + "</small>");
        };
        add("Winner", explanation_.winner);
        if (explanation_.rival) add("Rival", *explanation_.rival);
        const std::string key =
            pictures_ ? "Beside each row, the pixels that add most to its squared distance are the strongest."
                      : "A bar is the column's part of the squared distance, and is grey if it is negative. "
                        "Beside it is that row's value.";
        return "<b>What makes up the distance</b><table width='100%' cellspacing='1'>" +
               table_row(headings, "width='50%'") +
               (pictures_ ? parts_as_pictures(targets, *pictures_) : parts_as_bars(targets)) + "</table>" +
               footnote(key, input_.palette);
    }

private:
    struct Target {
        Neighbour neighbour;
        Vector values;
        Vector parts;  ///< By feature.
    };

    std::string class_name(int label, int most = 60) const {
        return class_html(placed_.schema, label, input_.palette, most);
    }

    std::string picture(const Vector& values, int side) const {
        return pictures_
                   ? picture_html(pictures_->of(values, input_.palette.ink(), input_.palette.paper()), side)
                   : "";
    }

    Vector values_of(const Neighbour& neighbour) const {
        return placed_.training_table->values.row(set_.rows[neighbour.point]);
    }

    std::string remarks() const {
        constexpr int most_listed = 6;
        const Vector values = placed_.values(row_);
        std::vector<std::string> missing;
        for (const Column& column : columns_of(placed_.schema)) {
            if (std::isnan(values[column.features.front()])) missing.push_back(column.name);
        }
        std::string html;
        if (!missing.empty())
            html +=
                "<p>Missing, and filled in with the training mean: " + user_html(listed(missing, 4), 200) +
                ".</p>";
        std::vector<int> twins;
        for (Index other = 0; other < placed_.size(); ++other) {
            if (placed_.points.row(other) == explanation_.position) twins.push_back(placed_.ids[other]);
        }
        // Listed from this row on, so that following the first link steps through them all.
        std::ranges::rotate(twins, std::ranges::find(twins, placed_.ids[row_]));
        Pieces links;
        for (int i = 1; i < std::min<Index>(std::ssize(twins), most_listed + 1); ++i)
            links.push_back(row_link(twins[i]));
        if (std::ssize(twins) > most_listed + 1)
            links.push_back("and " + grouped(std::ssize(twins) - most_listed - 1) + " more");
        return links.empty() ? html : html + "<p>On the same spot: " + joined(links, ", ") + ".</p>";
    }

    std::string neighbour_cells(const Explanation::Ranking& ranking, std::size_t rank) const {
        // The soft vote reaches further under one metric than under the other.
        if (rank >= ranking.nearest.size()) return {};
        const Neighbour& neighbour = ranking.nearest[rank];
        const std::string distance = short_number(std::sqrt(neighbour.squared_distance));
        const bool votes = rank < ranking.vote.voters.size();
        const auto strong = [votes](const std::string& html) { return votes ? "<b>" + html + "</b>" : html; };
        const int label = set_.labels()[neighbour.point];
        const std::string link = row_link(set_.row_numbers[neighbour.point]);
        const std::string ids = placed_.training_table->id_text(set_.row_numbers[neighbour.point]);
        const std::string text =
            pictures_ ? strong(class_name(label, 3) + " <small>at " + distance + "</small>") + "<br><small>" +
                            link + "</small>"
                      : strong(class_name(label, 10)) + "<br><small>" + distance + ", " + link + "</small>";
        return (pictures_ ? "<td width='34'>" + picture(values_of(neighbour), 32) + "</td>" : "") +
               "<td><span style='white-space:pre'>" + text + "</span>" +
               (ids.empty() ? "" : "<br>" + footnote(user_html(ids, 90), input_.palette)) + "</td>";
    }

    std::string parts_as_bars(const std::vector<Target>& targets) const {
        constexpr std::size_t most_columns = 6;
        constexpr double longest_bar = 52;
        const Schema& schema = placed_.schema;
        const std::vector<Column> columns = columns_of(schema);
        Matrix parts(std::ssize(targets), std::ssize(columns));
        for (Index t = 0; t < parts.rows(); ++t) parts.row(t) = sums_by_column(columns, targets[t].parts);
        const std::vector<int> largest = largest_entries(parts.cwiseAbs().colwise().maxCoeff(), most_columns);
        const Vector rest =
            (parts.rowwise().sum() - parts(Eigen::indexing::all, largest).rowwise().sum()).transpose();
        const double scale =
            longest_bar / std::max({parts.cwiseAbs().maxCoeff(), rest.cwiseAbs().maxCoeff(), 1e-300});
        const auto lines = [&](const std::string& name, const Vector& amounts, const Column* column) {
            Pieces cells;
            for (Index t = 0; t < amounts.size(); ++t) {
                const Rgb colour = input_.palette.of_class(set_.labels()[targets[t].neighbour.point]);
                cells.push_back(
                    bar_html(scale * std::abs(amounts[t]), amounts[t] < 0 ? input_.palette.muted() : colour) +
                    " <small>" + (column ? user_html(column->cell_text(schema, targets[t].values), 9) : "") +
                    "</small>");
            }
            return table_row({name}, "colspan='2'") + table_row(cells, "style='white-space:pre'");
        };
        std::string table;
        for (const int j : largest) {
            const Column& column = columns[j];
            table += lines(user_html(column.name, 24) + " = " +
                               user_html(column.cell_text(schema, placed_.values(row_)), 20),
                           parts.col(j).transpose(), &column);
        }
        const Index others = parts.cols() - std::ssize(largest);
        return others > 0 ? table + lines(counted(others, "other column"), rest, nullptr) : table;
    }

    std::string parts_as_pictures(const std::vector<Target>& targets, const RowPictures& pictures) const {
        double largest = 0;
        for (const Target& target : targets) largest = std::max(largest, target.parts.maxCoeff());
        Pieces cells;
        for (const Target& target : targets)
            cells.push_back(picture(target.values, 48) + "&nbsp;" +
                            picture_html(pictures.heat(target.parts, largest, input_.palette), 48));
        return table_row(cells);
    }

    const SceneInput& input_;
    const PlacedRows& placed_;
    const TrainingSet& set_;
    Index row_;
    const Explanation& explanation_;
    std::optional<RowPictures> pictures_;
};

std::string numbers_row(const Pieces& cells) {
    return table_row(cells, "align='right'");
}

/// A row for each impostor and a column for each target, with the margin of their triplet.
std::string margins(const PointTriplets& triplets, const Palette& palette) {
    const auto targets =
        std::span(triplets.targets).first(std::min<std::size_t>(triplets.targets.size(), 10));
    Pieces heading{coloured("d² of targets:", palette.right())};
    for (const auto& target : targets)
        heading.push_back(coloured(fmt::format("{:.2f}", target.squared_distance), palette.right()));
    std::string table = numbers_row(heading);
    for (const auto& impostor : triplets.impostors) {
        Pieces cells{coloured("impostor " + short_number(impostor.squared_distance, 2), palette.muted())};
        for (const auto& target : targets) {
            const std::string margin =
                fmt::format("{:.2f}", impostor.squared_distance - target.squared_distance);
            cells.push_back((PointTriplets::violates(target, impostor)
                                 ? coloured("<b>" + margin + "</b>", palette.wrong())
                                 : margin));
        }
        table += numbers_row(cells);
    }
    return fmt::format(
               "<b>Triplets</b><br>{} of its {} triplets are violated.<table cellspacing='6'>{}</table>",
               triplets.violated_triplets(), triplets.targets.size() * triplets.impostors.size(), table) +
           "Each cell is how much farther the impostor is than the target. It should be 1 or more.";
}

/// The largest shares, each with its name, a bar and a percentage.
std::string share_table(const Vector& shares, const std::function<std::string(int)>& name,
                        const std::function<Rgb(int)>& colour) {
    constexpr std::size_t most = 6;
    constexpr double longest_bar = 56;
    std::string rows;
    for (const int i : largest_entries(shares, most)) {
        if (shares[i] < 0.005) break;
        rows += table_row({name(i), bar_html(longest_bar * shares[i] / shares.maxCoeff(), colour(i)),
                           fmt::format("{:.0f}%", 100 * shares[i])},
                          "style='white-space:pre'");
    }
    return "<table cellspacing='3'>" + rows + "</table>";
}

std::string pair_html(const SceneInput& input, Index first, Index second) {
    const PlacedRows& placed = *input.placed;
    const auto way = [&](Index from, Index to) {
        return numbers_row({"From " + ascii_lower(row_name(placed.ids[from])),
                            "<b>" +
                                short_number(local_distance(input.fit->classifier, placed.points.row(from),
                                                            placed.points.row(to))) +
                                "</b>"});
    };
    return "<b>Distance between the two</b><table cellspacing='4'>" + way(first, second) +
           way(second, first) +
           numbers_row(
               {"Euclidean", short_number((placed.points.row(first) - placed.points.row(second)).norm())}) +
           "</table>Each point measures with its own metric, so the two ways can differ.";
}

std::string anchor_html(const SceneInput& input, Index anchor) {
    const Vector shares = feature_shares(input.fit->classifier, *input.placed->training_table).row(anchor);
    const Model& model = input.fit->model();
    const TrainingSet& set = *model.training_set;
    const PlacedRows& placed = *input.placed;
    const Palette& palette = input.palette;
    const AnchorSummary summary = summarise_anchor(model, anchor);
    const int typical = summary.typical_point;
    const std::string html =
        fmt::format("<b>Anchor {}</b><br>Its typical row is ", anchor + 1) +
        row_link(set.row_numbers[typical]) + ", " +
        class_html(placed.schema, set.labels()[typical], palette) + "<p><b>Its weight, by class</b></p>" +
        share_table(
            summary.class_shares, [&](int label) { return class_html(placed.schema, label, palette, 14); },
            [&](int label) { return palette.of_class(label); });
    const std::string key = footnote(
        "What counts is a column's share of the distance here, when every column moves by its own standard "
        "deviation.",
        palette);
    if (const auto& shape = input.view.image) {
        const RowPictures pictures(*placed.training_table, *shape);
        const auto drawn = [&](const Vector& values) {
            return picture_html(pictures.of(values, palette.ink(), palette.paper()), 64);
        };
        return html + "<p></p><table cellspacing='4'>" + table_row({"Anchor", "Typical", "Counts"}) +
               table_row({drawn(set.space.to_data(model.anchors.row(anchor))),
                          drawn(placed.training_table->values.row(set.rows[typical])),
                          picture_html(pictures.heat(shares, shares.maxCoeff(), palette), 64)}) +
               "</table>" + key;
    }
    const std::vector<Column> columns = columns_of(placed.schema);
    return html + "<p><b>The columns that count here</b></p>" +
           share_table(
               sums_by_column(columns, shares), [&](int j) { return user_html(columns[j].name, 16); },
               [&](int) { return palette.highlight(); }) +
           key;
}

std::string votes_html(const Probe& probe, const SceneInput& input) {
    const auto name = [&](int label) { return class_html(input.placed->schema, label, input.palette); };
    const auto line = [&](std::string_view title, const VoteResult& vote) {
        Pieces tally;
        for (const ClassVotes& entry : vote.votes) {
            if (entry.votes >= 0.05)
                tally.push_back(name(entry.label) + "&nbsp;" + short_number(entry.votes));
        }
        return fmt::format("<br>{} vote: {}{}", title, name(vote.winner),
                           vote.voters.size() > 1 ? " <small>(" + joined(tally, ", ") + ")</small>" : "");
    };
    const Model& model = input.fit->model();
    return "<b>At the probe</b>" + line(model.title(), probe.local) +
           (model.settings.method == Method::euclidean
                ? ""
                : line(method_title(Method::euclidean), probe.euclidean));
}

std::string metric_html(const Probe& probe, const Projection& projection) {
    const Index size = std::min(projection.dimensions(), probe.metric.rows());
    const Matrix shown = projection.restrict(probe.metric).topLeftCorner(size, size);
    std::string html = fmt::format("<b>Metric</b> in model space{}<table cellspacing='4'>",
                                   projection.loses_nothing() ? "" : ", within this view");
    for (const auto& row : shown.rowwise()) {
        Pieces cells;
        for (const double value : row) cells.push_back("&nbsp;&nbsp;" + short_number(value));
        html += numbers_row(cells);
    }
    const Vector strictness = symmetric_eigenvalues(shown);
    const double ratio = std::sqrt(strictness[0] / strictness[size - 1]);
    const std::string shape =
        ratio < 1.05 ? "Its ellipse is a circle."
                     : "Its ellipse is " + short_number(ratio, 2) + " times as long as it is wide.";
    return html + "</table>" + (size > 1 ? shape : "");
}

}  // namespace

Topic::Topic(const Frame& frame, const Palette& colours)
    : fit(frame.shown_fit()), selection(frame.view.selection), image(frame.view.image), palette(colours) {
    if (fit && frame.view.anchor_selected && frame.view.anchor < fit->model().anchors.rows())
        anchor = frame.view.anchor;
}

SelectionTexts selection_texts(const Frame& frame, const Palette& palette) {
    const Topic topic(frame, palette);
    if (!topic.fit) return {};
    const SceneInput input = own_input(frame, palette);
    if (topic.anchor >= 0) return {anchor_html(input, topic.anchor)};
    const PlacedRows& placed = *input.placed;
    const std::vector<Index> rows = placed.find_all(topic.selection);
    const Index selected = std::ssize(placed.all_rows().find_all(topic.selection));
    if (selected > 2 || selected > std::ssize(rows))
        return {selected == 1 ? "The sample leaves out the selected row."
                              : counted(selected, "row") + " are selected. The Edit menu acts on them."};
    if (rows.empty()) return {};
    if (rows.size() == 2) return {pair_html(input, rows[0], rows[1])};
    const Explanation explanation = explain_row(*input.fit, placed, rows[0]);
    const RowTexts texts(input, rows[0], explanation);
    const std::optional<PointTriplets> triplets = triplets_of_row(*input.fit, placed, rows[0]);
    return {texts.verdict() + texts.neighbours(), texts.contributions(),
            triplets ? margins(*triplets, palette) : "", std::pair(rows[0], explanation)};
}

ProbeTexts probe_texts(const Frame& frame, const Palette& palette) {
    const auto position = frame.shown_fit() ? probe_position(*frame.shown->placed, frame.view) : std::nullopt;
    if (!position) return {};
    const SceneInput input = own_input(frame, palette);
    const Probe probe = probe_at(input.fit->classifier, *position);
    ProbeTexts texts{votes_html(probe, input) +
                     probabilities_html(input, input.fit->classifier.answer(*position).probabilities)};
    if (!frame.shows_embedding())
        texts.metric =
            metric_html(probe, *(frame.shows_3d() ? volume_projection(input) : map_projection(input)));
    if (probe.weights.size() > 1)
        texts.weights = "<b>Anchor weights</b>" +
                        share_table(
                            probe.weights, [](int anchor) { return fmt::format("Anchor {}", anchor + 1); },
                            [&](int) { return palette.highlight(); });
    return texts;
}

}  // namespace plml
