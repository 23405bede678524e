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

std::string paragraph(const std::string& html) {
    return "<p style='margin-top: 6px; margin-bottom: 0'>" + html + "</p>";
}

/// The likeliest classes with their probabilities, on a line of their own.
std::string probabilities_html(const SceneInput& input, const Vector& probabilities) {
    Pieces parts;
    for (const int label : largest_entries(probabilities, 3)) {
        if (probabilities[label] < 0.005) break;
        parts.push_back(
            (probabilities[label] > 0.99 ? "&gt;99" : fmt::format("{:.0f}", 100 * probabilities[label])) +
            "%&nbsp;" + class_html(input.placed->schema, label, input.palette, 24));
    }
    const bool decided = !input.fit->classifier.decides_by_vote();
    const bool is_soft = decided || input.fit->model().settings.vote == Vote::soft;
    return (is_soft ? "<div>Probability: " : "<div>Probability, with nearer rows counting more: ") +
           joined(parts, ", ") +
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

    /// The model's answer for the row, and the reason.
    std::string verdict() const {
        const int label = placed_.labels[row_];
        const int answer = explanation_.answer;
        const Palette& palette = input_.palette;
        const std::string ids = placed_.id_text(row_);
        std::string html =
            "<b>" + row_name(placed_.ids[row_]) + " gets " + class_name(answer) + "</b><br>That is " +
            (answer == label
                 ? coloured("right", palette.right())
                 : coloured("<b>wrong</b>", palette.wrong()) + ": its label is " + class_name(label)) +
            ".";
        if (pictures_)
            html = "<table><tr><td>" + picture(placed_.values(row_), 56) + "</td><td>&nbsp;</td><td>" + html +
                   "</td></tr></table>";
        if (!ids.empty()) html += "<div>" + coloured(user_html(ids, 600), palette.muted()) + "</div>";
        return html + paragraph(reason()) + probabilities_html(input_, explanation_.probabilities) +
               footnote(row_ >= placed_.training_rows
                            ? "It is held out, so training never saw it."
                            : "It is a training row, so only the other rows vote on it.",
                        palette) +
               remarks();
    }

    /// The nearest rows under the learned metric, and what Euclidean distance would say.
    std::string neighbours() const {
        constexpr std::size_t most_listed = 7;
        const auto& [nearest, vote] = explanation_.learned;
        const std::size_t count = std::min(nearest.size(), most_listed);
        std::string table;
        for (std::size_t rank = 0; rank < count; ++rank)
            table += neighbour_row(nearest[rank], rank < vote.voters.size());
        const Settings& settings = input_.fit->model().settings;
        std::string html = paragraph("<b>Nearest training rows</b>") +
                           "<table width='100%' cellspacing='2'>" + table + "</table>" +
                           footnote(count <= vote.voters.size()
                                        ? "Each with its distance."
                                        : fmt::format("Each with its distance. Those in bold {}.",
                                                      settings.vote == Vote::soft ? "count most" : "vote"),
                                    input_.palette);
        if (settings.method == Method::euclidean) return html;
        Pieces links;
        std::string pictures;
        const std::vector<Neighbour>& plain = explanation_.euclidean.nearest;
        for (const Neighbour& other : std::span(plain).first(std::min<std::size_t>(plain.size(), 3))) {
            links.push_back(row_link(set_.row_numbers[other.point]));
            pictures += " " + picture(values_of(other), 32);
        }
        return html + paragraph("Euclidean distance gives " + class_name(explanation_.euclidean.vote.winner) +
                                ", and finds " + listed(links) + " nearest." + pictures);
    }

    /// The row's cells, unless they are a picture's.
    std::string cells() const {
        constexpr std::size_t most_listed = 40;
        if (pictures_) return {};
        std::string table;
        for (const Column& column : std::span(columns_).first(std::min(columns_.size(), most_listed)))
            table += table_row({coloured(user_html(column.name, 22), input_.palette.muted()),
                                user_html(column.cell_text(placed_.schema, placed_.values(row_)), 200)});
        return paragraph("<b>Its values</b>") + "<table width='100%' cellspacing='2'>" + table + "</table>" +
               (columns_.size() > most_listed
                    ? footnote("The data table has the other columns.", input_.palette)
                    : "");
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
            headings.push_back(role + ": " + class_name(set_.labels()[neighbour.point]) + ", " +
                               row_link(set_.row_numbers[neighbour.point]));
        };
        add("Winner", explanation_.winner);
        if (explanation_.rival) add("Rival", *explanation_.rival);
        const std::string key =
            pictures_ ? "Beside each row, the pixels that add most to its squared distance are the strongest."
                      : "Under each of this row's values are the winner's and the rival's. A bar is that "
                        "column's part of the squared distance, and is grey if it is negative.";
        return "<b>What makes up the distance</b><br>" + joined(headings, "<br>") +
               "<table width='100%' cellspacing='1'>" +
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

    std::string reason() const {
        const auto& [nearest, vote] = explanation_.learned;
        const auto agree = std::ranges::count(vote.voters, explanation_.answer, [&](const Neighbour& voter) {
            return set_.labels()[voter.point];
        });
        std::string html =
            vote.voters.size() > 1
                ? fmt::format("Of the {} nearby training rows that count most, {} {} {}.", vote.voters.size(),
                              agree, agree == 1 ? "is" : "are", class_name(explanation_.answer))
                : "Its nearest training row is " + class_name(set_.labels()[nearest.front().point]) + ".";
        if (!explanation_.rival || pictures_) return html;
        const auto parts_to = [&](const Neighbour& other) {
            return sums_by_column(columns_, plml::contributions(set_.space, explanation_.metric,
                                                                placed_.values(row_), values_of(other)));
        };
        Index column = 0;
        if ((parts_to(*explanation_.rival) - parts_to(explanation_.winner)).maxCoeff(&column) <= 0)
            return html;
        return html + " What sets it apart most from the nearest " +
               class_name(set_.labels()[explanation_.rival->point]) + " is <b>" +
               user_html(columns_[column].name) + "</b>.";
    }

    std::string remarks() const {
        constexpr int most_listed = 6;
        const Vector values = placed_.values(row_);
        std::vector<std::string> missing;
        for (const Column& column : columns_) {
            if (std::isnan(values[column.features.front()])) missing.push_back(column.name);
        }
        std::string html;
        if (!missing.empty())
            html +=
                "<p>Missing, and filled in from the training rows: " + user_html(listed(missing, 4), 200) +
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

    std::string neighbour_row(const Neighbour& neighbour, bool votes) const {
        const std::string name = class_name(set_.labels()[neighbour.point], 18);
        const int number = set_.row_numbers[neighbour.point];
        const std::string ids = placed_.training_table->id_text(number);
        Pieces cells{votes ? "<b>" + name + "</b>" : name,
                     short_number(std::sqrt(neighbour.squared_distance), 2), row_link(number)};
        if (pictures_) cells.insert(cells.begin(), picture(values_of(neighbour), 28));
        return table_row(cells, "valign='middle'") +
               (ids.empty() ? "" : table_row({footnote(user_html(ids, 140), input_.palette)}, "colspan='4'"));
    }

    std::string parts_as_bars(const std::vector<Target>& targets) const {
        constexpr std::size_t most_columns = 5;
        constexpr double longest_bar = 90;
        const Schema& schema = placed_.schema;
        Matrix parts(std::ssize(targets), std::ssize(columns_));
        for (Index t = 0; t < parts.rows(); ++t) parts.row(t) = sums_by_column(columns_, targets[t].parts);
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
                    " <small>" +
                    (column ? "has " + user_html(column->cell_text(schema, targets[t].values), 24) : "") +
                    "</small>");
            }
            return table_row({name + "<br>" + joined(cells, "<br>")});
        };
        std::string table;
        for (const int j : largest) {
            const Column& column = columns_[j];
            table += lines(
                user_html(column.name) + " = " + user_html(column.cell_text(schema, placed_.values(row_))),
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
    std::vector<Column> columns_ = columns_of(placed_.schema);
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
                fmt::format("{:.2f}", flushed(impostor.squared_distance - target.squared_distance, 2));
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
    constexpr double longest_bar = 56;
    std::string rows;
    for (const int i : largest_entries(shares, listed_anchors)) {
        if (shares[i] < least_listed_weight) break;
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
               sums_by_column(columns, shares), [&](int j) { return user_html(columns[j].name, 20); },
               [&](int) { return palette.highlight(); }) +
           key;
}

std::string votes_html(const Probe& probe, const SceneInput& input) {
    const auto name = [&](int label) { return class_html(input.placed->schema, label, input.palette); };
    const auto line = [&](std::string_view title, const VoteResult& vote) {
        double all = 0;
        for (const ClassVotes& entry : vote.votes) all += entry.votes;
        const double won = std::ranges::find(vote.votes, vote.winner, &ClassVotes::label)->votes;
        return fmt::format(
            "<br>{} gives {}{}", title, name(vote.winner),
            vote.voters.size() > 1 ? fmt::format(", with {:.0f}% of the vote", 100 * won / all) : "");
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
    return {texts.verdict() + texts.neighbours(), texts.contributions() + texts.cells(),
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
