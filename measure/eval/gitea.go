package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const giteaUser, giteaPassword = "ada", "evaluation-only"

// startGitea starts a copy of the seeded data, and signs in.
func (h *harness) startGitea(ctx context.Context) (*instance, error) {
	seeded := filepath.Join(h.scratch, "gitea")
	h.seedOnce.Do(func() { h.seedErr = h.seedGitea(ctx, seeded) })
	if h.seedErr != nil {
		return nil, h.seedErr
	}
	in, err := h.serveGitea(ctx, func(dir, _ string) error { return os.CopyFS(dir, os.DirFS(seeded)) })
	if err != nil {
		return nil, err
	}
	if err := in.call(ctx, "POST /user/login user_name="+giteaUser+"&password="+giteaPassword, nil); err != nil {
		in.stop()
		return nil, err
	}
	in.facts = func(ctx context.Context) (facts, error) { return giteaFacts(ctx, in) }
	return in, nil
}

func (h *harness) seedGitea(ctx context.Context, target string) error {
	var data string
	in, err := h.serveGitea(ctx, func(dir, port string) error {
		data = dir
		for _, args := range []string{
			"migrate",
			"admin user create --must-change-password=false --email ada@example.test --username " + giteaUser + " --password " + giteaPassword,
		} {
			cmd, err := h.gitea(dir, port, strings.Fields(args)...)
			if err != nil {
				return err
			}
			if output, err := cmd.CombinedOutput(); err != nil {
				return fmt.Errorf("gitea %s: %w; has measure/eval/setup.sh been run?\n%s", args, err, output)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	defer in.stop()
	seed, _ := files.ReadFile("apps/gitea.seed") // it is embedded
	for request := range strings.Lines(string(seed)) {
		if err := in.call(ctx, request, nil); err != nil {
			return err
		}
		if strings.Contains(request, "/issues ") {
			// Issues are sorted by the second, and the last pause lets Gitea's queues drain.
			time.Sleep(time.Second)
		}
	}
	return os.CopyFS(target, os.DirFS(data))
}

func (h *harness) serveGitea(ctx context.Context, fill func(dir, port string) error) (*instance, error) {
	in, err := serve(ctx, h.scratch, "/user/login", func(dir, port string) (*exec.Cmd, error) {
		if err := fill(dir, port); err != nil {
			return nil, err
		}
		return h.gitea(dir, port, "web")
	})
	if err == nil {
		in.user, in.password = giteaUser, giteaPassword
	}
	return in, err
}

// gitea writes the settings into dir and returns a command that works there.
func (h *harness) gitea(dir, port string, args ...string) (*exec.Cmd, error) {
	settings, _ := files.ReadFile("apps/gitea.ini") // it is embedded
	ini, bin := filepath.Join(dir, "app.ini"), filepath.Join(h.tools, "gitea", "bin")
	if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(ini, bytes.ReplaceAll(settings, []byte("@PORT@"), []byte(port)), 0o600)); err != nil {
		return nil, err
	}
	cmd := exec.Command(filepath.Join(bin, "gitea"), append([]string{"--work-path", dir, "--config", ini}, args...)...)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "USER=gitea", "PATH=" + bin + ":/usr/bin:/bin"}
	return cmd, leaveRoot(cmd)
}

func giteaFacts(ctx context.Context, in *instance) (facts, error) {
	type named struct{ Name, Login, Body string }
	var (
		user struct {
			FullName                       string `json:"full_name"`
			Location, Website, Description string
		}
		repos []struct {
			Name    string
			Private bool
			Stars   int `json:"stars_count"`
		}
		issues []struct {
			Number             int
			State, Title, Body string
			Labels, Assignees  []named
		}
		milestones []struct {
			Title string
			Due   string `json:"due_on"`
		}
		labels, comments []named
	)
	const site = "/repos/ada/website"
	for path, into := range map[string]any{
		"/user": &user, "/user/repos": &repos, site + "/issues?state=all": &issues,
		site + "/milestones": &milestones, site + "/labels": &labels, site + "/issues/comments": &comments,
	} {
		if err := in.call(ctx, "GET /api/v1"+path, into); err != nil {
			return nil, err
		}
	}

	f := facts{"full name": user.FullName, "location": user.Location, "home page": user.Website, "biography": user.Description}
	for _, r := range repos {
		f[r.Name] = map[bool]string{true: "private", false: "public"}[r.Private]
		if r.Stars > 0 {
			f[r.Name+" stars"] = fmt.Sprint(r.Stars)
		}
	}
	for _, issue := range issues {
		name := fmt.Sprint("issue ", issue.Number)
		f[name], f[name+" body"] = issue.State+": "+issue.Title, issue.Body
		for _, label := range issue.Labels {
			f.add(name+" labels", label.Name)
		}
		for _, assignee := range issue.Assignees {
			f.add(name+" assignees", assignee.Login)
		}
	}
	for _, m := range milestones {
		f["milestone "+m.Title] = fmt.Sprintf("due %.10s", m.Due)
	}
	for _, label := range labels {
		f.add("labels", label.Name)
	}
	for _, comment := range comments {
		f.add("comments", comment.Body)
	}
	return f, nil
}
