#include "app/dialogs/dialogs.hpp"
#include "app/dialogs/library_dialog.hpp"
#include "app/window/icons.hpp"

namespace scree {

void draw_mods(Gui& gui, UiState& ui, const MaterialSources& sources, LibraryEditor& library_editor,
               Notices& notices, Page* page) {
    begin_dialog(gui, ui, "Mods", {560, 420});
    ImGui::PushTextWrapPos();
    if (page != nullptr) {
        text("A material file that you open is kept here, and loaded whenever the page opens.");
        if (primary_button("Add a mod")) page->pick_file();
    } else {
        text("A material file in this folder is loaded whenever the window opens:");
        dim_text(sources.mod_folder().string());
        if (ImGui::Button("Copy the path")) ImGui::SetClipboardText(sources.mod_folder().string().c_str());
        std::error_code ignored;
        create_directories(sources.mod_folder(), ignored);
    }
    ImGui::PopTextWrapPos();
    draw_library_undo(library_editor);
    ImGui::Separator();

    ImGui::BeginChild("mods");
    const std::vector<MaterialSources::Mod> mods = sources.mods();
    if (mods.empty()) dim_text("There are none yet.");
    for (const MaterialSources::Mod& mod : mods) {
        ImGui::PushID(static_cast<int>(&mod - mods.data()));
        try {
            if (bool is_on = mod.is_on; ImGui::Checkbox("##on", &is_on)) MaterialSources::turn(mod, is_on);
        } catch (const std::runtime_error& error) {
            notices.show_error(error.what());
        }
        ImGui::SameLine();
        if (flat_button(icon::clear)) library_editor.remove(library_editor.library().entry_of(mod.path));
        tooltip("Delete");
        ImGui::SameLine();
        text(mod.name());
        ImGui::PopID();
    }
    ImGui::EndChild();
    ImGui::End();
}

}  // namespace scree
