// A task list made of stock Material UI parts, with their ripples and transitions left on.
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import * as Mui from '@mui/material';

const chores = Array.from({ length: 20 }, (_, i) => ({ title: `Chore ${i + 1}`, done: false }));

function Tasks() {
  const [tasks, setTasks] = useState(chores);
  const [draft, setDraft] = useState('');
  const [tab, setTab] = useState('all');
  const [doomed, setDoomed] = useState(null);
  const listed = tasks.filter((task) => tab === 'all' || task.done);

  const add = (event) => {
    event.preventDefault();
    setTasks([{ title: draft, done: false }, ...tasks]);
    setDraft('');
  };
  const toggle = (task) => setTasks(tasks.map((t) => (t === task ? { ...t, done: !t.done } : t)));
  const remove = () => {
    setTasks(tasks.filter((task) => task !== doomed));
    setDoomed(null);
  };

  return (
    <Mui.Container maxWidth="sm">
      <form onSubmit={add}>
        <Mui.TextField label="New task" value={draft} onChange={(event) => setDraft(event.target.value)} />
        <Mui.Button type="submit">Add</Mui.Button>
      </form>
      <p role="status">{tasks.filter((task) => !task.done).length} open</p>
      <Mui.Tabs value={tab} onChange={(_, value) => setTab(value)}>
        <Mui.Tab value="all" label="All" />
        <Mui.Tab value="done" label="Done" />
      </Mui.Tabs>
      {listed.length === 0 && <p>Nothing here</p>}
      <Mui.List>
        {listed.map((task) => (
          <Mui.ListItem key={task.title}>
            <Mui.FormControlLabel
              label={task.title}
              control={<Mui.Checkbox checked={task.done} onChange={() => toggle(task)} />}
            />
            <Mui.Button aria-label={`Delete ${task.title}`} onClick={() => setDoomed(task)}>
              Delete
            </Mui.Button>
          </Mui.ListItem>
        ))}
      </Mui.List>
      <Mui.Dialog open={doomed !== null} onClose={() => setDoomed(null)}>
        <Mui.DialogTitle>Delete this task?</Mui.DialogTitle>
        <Mui.Button onClick={remove}>Confirm</Mui.Button>
      </Mui.Dialog>
    </Mui.Container>
  );
}

createRoot(document.getElementById('root')).render(<Tasks />);
