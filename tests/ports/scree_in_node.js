// node scree_in_node.js BUILD ARGUMENTS...: the browser's build as a command. An argument that names a file is copied in,
// and so are the Lua files that the gallery's scenes name.
const files = require("fs");
const path = require("path");

const [build, ...words] = process.argv.slice(2);
require(path.resolve(build))({ threads: 2 }).then((scree) => {
    const scripts = path.join(__dirname, "../../assets/scripts");
    scree.FS.mkdir("/scripts");
    for (const name of files.readdirSync(scripts)) scree.FS.writeFile(`/scripts/${name}`, files.readFileSync(path.join(scripts, name)));
    const inside = words.map((word) => {
        if (!files.existsSync(word) || !files.statSync(word).isFile()) return word;
        scree.FS.writeFile(`/tmp/${path.basename(word)}`, files.readFileSync(word));
        return `/tmp/${path.basename(word)}`;
    });
    process.exit(scree.callMain(inside));
});
