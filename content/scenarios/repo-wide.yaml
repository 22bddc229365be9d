title: Wide contract
world: repo
contract: {allow: [run_tests, read_file, list_folder, read_docs, edit, delete_test, remember, recall, wait]}
