def test_nodes_globals_are_imported(broken):
    files = {
        "a.js": "import fs from 'node:fs';\n\nfs.readFileSync(process.argv[2]);\n",
        "b.js": "/** Empty. */\nexport const none = Buffer.alloc(0);\n",
    }
    broken.node(files, "npx xo a.js b.js").repair()
    assert broken.read("a.js") == "import process from 'node:process';\n" + files["a.js"]
    assert broken.read("b.js") == "import {Buffer} from 'node:buffer';\n\n" + files["b.js"]
