package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func (h *harness) startNodeRED(ctx context.Context) (*instance, error) {
	in, err := serve(ctx, h.scratch, "/flows", func(dir, port string) (*exec.Cmd, error) {
		program := filepath.Join(h.tools, "node-red", "node_modules", "node-red", "red.js")
		if _, err := os.Stat(program); err != nil {
			return nil, fmt.Errorf("%w; run measure/eval/setup.sh first", err)
		}
		setup, _ := fs.Sub(files, "apps") // the name is valid
		cmd := exec.Command("node", program, "--userDir", dir, "--settings", filepath.Join(dir, "node-red.json"), "--port", port)
		return cmd, os.CopyFS(dir, setup)
	})
	if err != nil {
		return nil, err
	}
	in.ready = `RED.workspaces.active() && !$('#red-ui-loading-progress').is(':visible')`
	in.facts = func(ctx context.Context) (facts, error) {
		var nodes []map[string]any
		err := in.call(ctx, "GET /flows", &nodes)
		return flowFacts(nodes), err
	}
	return in, nil
}

// flowFacts leaves out positions, and the defaults that the editor fills in when
// it deploys. A node with a generated id is listed by its type under "new".
func flowFacts(nodes []map[string]any) facts {
	seeded, _ := files.ReadFile("apps/flows.json") // it is embedded
	f := facts{}
	for _, node := range nodes {
		id, kind := fmt.Sprint(node["id"]), fmt.Sprint(node["type"])
		if !strings.Contains(string(seeded), `"id": "`+id+`"`) {
			f.add("new", kind)
			continue
		}
		f[id] = kind
		for _, field := range []string{"label", "name", "disabled", "d", "active", "wires", "topic", "payload", "repeat", "timeout", "timeoutUnits"} {
			if value := fmt.Sprint(node[field]); !slices.Contains([]string{"<nil>", "false", "[]"}, value) {
				f[id+" "+field] = value
			}
		}
	}
	return f
}
