#include "ui/export/web_page.h"

#include "core/project/project.h"
#include "core/storage/files.h"
#include "core/teach/caption.h"
#include "ui/export/figure.h"
#include "ui/export/web_step.h"

#include <QCryptographicHash>
#include <QGuiApplication>

namespace plml {
namespace {

Json question_json(const Question& question) {
    Json choices = Json::array();
    for (const auto& [text, feedback, right] : question.choices)
        choices.push_back(
            {{"text", caption_html(text)}, {"feedback", caption_html(feedback)}, {"right", right}});
    return {{"text", caption_html("**Question.** " + question.text)}, {"choices", choices}};
}

}  // namespace

std::string web_page(const Lesson& lesson, const RenderVolume& render_volume, const Control& control) {
    WebAssets assets;
    Json steps = Json::array();
    for (LessonStep step : lesson.steps) {
        step.scene.project = for_handing_out(step.scene.project);
        control.report("Computing the frames",
                       static_cast<double>(steps.size()) / static_cast<double>(lesson.steps.size()));
        Json json = web_views(step, render_volume, assets, control.silent());
        json["text"] = caption_html(step.text);
        json["action"] = step.action.empty() ? "" : caption_html("Try: " + step.action);
        if (step.goal) json["goal"] = goal_text(*step.goal);
        if (step.question) json["question"] = question_json(*step.question);
        steps.push_back(std::move(json));
    }
    // Without a "<", no text in the data can end its element.
    QByteArray data = QByteArray::fromStdString(
                          json_text({{"title", lesson.title}, {"steps", steps}, {"assets", assets.all()}}))
                          .replace('<', "\\u003c");
    std::string script = "\"use strict\";\n";
    for (const char* name : {"drawing", "probe", "page"})
        script += built_in_file(fmt::format("web/{}.js", name));
    const QByteArray hash =
        QCryptographicHash::hash(QByteArrayView(script), QCryptographicHash::Sha256).toBase64();
    return fmt::format(fmt::runtime(built_in_file("web/page.html")), fmt::arg("hash", hash.toStdString()),
                       fmt::arg("style", built_in_file("web/page.css")), fmt::arg("data", data.toStdString()),
                       fmt::arg("script", script));
}

Lesson scene_as_lesson(LessonStep step) {
    const Project& project = step.scene.project;
    // Each stop is trained and drawn for every method, which on a large table would take minutes.
    const bool is_small = project.data->values.size() <= 20'000;
    if (is_small && !project.settings.by_hand.replaces(project.settings.method))
        step.controls = {setting_applies(setting_spec("lambda2"), project.settings.method) ? "lambda2" : "k"};
    return {project.source.title, {step}};
}

void write_web_page(const Lesson& lesson, const RenderVolume& render_volume, const Path& path,
                    const Control& control) {
    require_ending(path, {".html", ".htm"});
    write_file(
        path,
        web_page(lesson, QGuiApplication::platformName() == "offscreen" ? nullptr : render_volume, control));
}

}  // namespace plml
