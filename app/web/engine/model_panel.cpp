#include "app/web/engine/panels.h"
#include "core/base/text.h"
#include "core/scene/layer.h"
#include "core/texts/status.h"

namespace plml {
namespace {

void list_scores(const PageParts& page) {
    const Frame& frame = page.frame();
    const Settings& settings = frame.project.settings;
    page.controls.open("scores");
    page.controls.text("heading", scores_heading(frame));
    for (const Method method : all_methods) {
        const bool is_scored = method == settings.method || frame.view.methods.contains(method);
        if (page.is_guided() && !is_scored) continue;
        const auto choose = [&session = page.session, method](bool) {
            // The one that is left keeps its score.
            if (const Method left = session.frame().project.settings.method;
                !session.frame().view.methods.contains(left))
                session.send(&ViewState::toggle_method, left);
            session.send(&Document::edit_settings, "Change Method",
                         [method](Settings& changed) { changed.method = method; });
        };
        Json& row = page.controls.toggle(
            {"method " + std::string(method_name(method)), std::string(shown_title(settings, method)),
             std::string(method_spec(method).help)},
            method == settings.method, choose);
        const auto fit = frame.shown ? frame.shown->fit(method) : nullptr;
        const std::optional<double> accuracy = fit ? fit->accuracy : std::nullopt;
        row.update(
            {{"kind", "score"},
             {"share", accuracy.value_or(0)},
             {"shown", accuracy ? percentage(*accuracy, frame.shown->placed->judged_rows()) : ""},
             {"awaited", !accuracy && is_scored && frame.shown && (frame.training || frame.in_gesture)}});
    }
    if (!page.is_guided() && frame.shown_fit())
        page.controls.text("note", "Always answering with the commonest class scores " +
                                       percentage(frame.shown->placed->majority_rate()) + ".");
}

void list_data(const PageParts& page) {
    const Project& project = page.frame().project;
    Controls& controls = page.controls;
    controls.open("data");
    controls.text("note", printable(project.source.title) + ": " +
                              (project.data->size() > 0 ? size_text(*project.data) : "no points yet"));
    if (std::vector<std::string> names = project.source.label_choices; page.frame().content) {
        const std::string& label = project.data->schema.label;
        if (std::ranges::count(names, label) == 0) names.insert(names.begin(), label);
        controls.choice({"label", "Label", "The column whose classes are learned."}, names,
                        std::ranges::find(names, label) - names.begin(),
                        [&session = page.session, names](int choice) {
                            session.send(&Files::read_again, "Change the Label",
                                         {.remedy = Remedy::take_as_label, .subjects = {names[choice]}});
                        });
    }
    for (const Slider& slider : sliders()) {
        if (slider.group == Slider::Group::data ||
            (slider.setting() && slider.spec.placement == Placement::with_the_data))
            controls.setting(slider);
    }
}

void list_settings(const PageParts& page) {
    const auto list = [&](const std::string& slot, Placement placement, Stage first, Stage last) {
        page.controls.open(slot);
        for (const SettingSpec& spec : setting_specs()) {
            if (spec.placement == placement && spec.stage >= first && spec.stage <= last)
                page.controls.setting(slider_named(spec.name));
        }
    };
    list("anchors", Placement::with_its_stage, Stage::space, Stage::anchors);
    list("weights", Placement::with_its_stage, Stage::graph, Stage::weights);
    list("metrics", Placement::with_its_stage, Stage::triplets, Stage::metrics);
    list("vote", Placement::with_its_stage, Stage::vote, Stage::vote);
    list("advanced", Placement::advanced, Stage::space, Stage::vote);
}

void list_layers(const PageParts& page) {
    const Frame& frame = page.frame();
    const ViewState& view = frame.view;
    Controls& controls = page.controls;
    Session& session = page.session;
    controls.open("layers");
    for (const Layer layer : all_layers) {
        const LayerSpec& spec = layer_spec(layer);
        const bool applies = (!spec.needs.map || frame.shows_map()) &&
                             (!spec.needs.flat_projection || !frame.shows_embedding());
        controls.toggle(
            {"layer " + std::string(spec.name), std::string(spec.title), std::string(spec.help), applies},
            view.layers.has(layer), controls.sending(&ViewState::show_layer, layer))["kind"] = "check";
        if (!view.layers.has(layer) || !applies) continue;
        if (layer == Layer::ellipses)
            controls.choice({"ellipses at", "Ellipses at"}, {"anchors", "grid", "points", "basis"},
                            static_cast<int>(view.ellipse_place), [&session](int place) {
                                session.send(&ViewState::show_ellipses_at, static_cast<EllipsePlace>(place));
                            });
        if (layer != Layer::weights || !frame.shown_fit()) continue;
        std::vector<std::string> anchors{"all"};
        while (std::ssize(anchors) <= frame.shown_fit()->model().anchors.rows())
            anchors.push_back(std::to_string(anchors.size()));
        controls.choice({"weights of", "Of anchor"}, anchors,
                        view.anchor + 1 < std::ssize(anchors) ? view.anchor + 1 : 0,
                        [&session](int anchor) { session.send(&ViewState::show_weights_of, anchor - 1); });
    }
}

}  // namespace

void list_model_controls(const PageParts& page) {
    list_scores(page);
    list_layers(page);
    if (page.is_guided()) return;
    list_data(page);
    list_settings(page);
}

}  // namespace plml
