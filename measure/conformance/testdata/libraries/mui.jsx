import * as M from '@mui/material';
import { useEffect } from 'react';
import { createRoot } from 'react-dom/client';

const open = location.search === '?open';
const Icon = (props) => (
  <M.SvgIcon {...props}>
    <path d="M4 4h16v16H4z" />
  </M.SvgIcon>
);

const Page = () => (
  <>
    <M.AppBar position="static">
      <M.Toolbar>
        <M.IconButton aria-label="Menu"><Icon /></M.IconButton>
        <M.Typography variant="h6">Depot</M.Typography>
        <M.IconButton><M.Badge badgeContent={4}><Icon data-testid="MailIcon" /></M.Badge></M.IconButton>
        <M.Tooltip title="Delete part"><M.IconButton><Icon /></M.IconButton></M.Tooltip>
        <M.IconButton><Icon data-testid="ShareIcon" /></M.IconButton>
        <M.Avatar>AL</M.Avatar>
      </M.Toolbar>
    </M.AppBar>
    <M.Breadcrumbs aria-label="Trail"><M.Link href="/">Start</M.Link><M.Typography>Stock</M.Typography></M.Breadcrumbs>
    <M.Alert severity="warning" onClose={() => {}}><M.AlertTitle>Low stock</M.AlertTitle>Three parts</M.Alert>
    <M.ButtonGroup aria-label="Actions"><M.Button startIcon={<Icon />}>Save draft</M.Button><M.Button disabled>Publish</M.Button></M.ButtonGroup>
    <M.Button loading>Sending</M.Button>
    <M.Fab><Icon titleAccess="Add" /></M.Fab>
    <M.ToggleButtonGroup value="grid" exclusive aria-label="View"><M.ToggleButton value="grid">Grid</M.ToggleButton><M.ToggleButton value="rows">Rows</M.ToggleButton></M.ToggleButtonGroup>
    <M.TextField label="Email" required error helperText="Enter an address" defaultValue="ada@" />
    <M.TextField label="Password" type="password" variant="filled" defaultValue="opensesame" />
    <M.TextField label="Remarks" multiline variant="standard" />
    <M.TextField placeholder="Find a part" type="search" />
    <M.TextField label="Count" type="number" defaultValue={4} />
    <M.TextField select label="Shelf" value="top"><M.MenuItem value="top">Top</M.MenuItem></M.TextField>
    <M.NativeSelect inputProps={{ 'aria-label': 'Aisle' }}><option>North</option><option>South</option></M.NativeSelect>
    <M.Autocomplete multiple options={['Steel', 'Brass']} defaultValue={['Steel']} renderInput={(p) => <M.TextField {...p} label="Tags" />} />
    <M.Autocomplete open disablePortal options={['Oslo', 'Lima']} renderInput={(p) => <M.TextField {...p} label="City" />} />
    <M.FormControlLabel control={<M.Checkbox defaultChecked />} label="Daily" />
    <M.FormControlLabel control={<M.Checkbox indeterminate />} label="Some" required />
    <M.FormControlLabel control={<M.Switch />} label="By text" />
    <M.FormControl>
      <M.FormLabel id="speed">Delivery</M.FormLabel>
      <M.RadioGroup aria-labelledby="speed" defaultValue="a"><M.FormControlLabel value="a" control={<M.Radio />} label="Standard" /><M.FormControlLabel value="b" control={<M.Radio />} label="Express" disabled /></M.RadioGroup>
    </M.FormControl>
    <M.Slider aria-label="Weight" defaultValue={30} />
    <M.Rating name="stars" defaultValue={2} />
    <M.Rating value={3} readOnly />
    <M.Chip label="Clickable" onClick={() => {}} /><M.Chip label="Removable" onDelete={() => {}} />
    <M.Tabs value={0} aria-label="Sections"><M.Tab label="Parts" /><M.Tab label="Suppliers" icon={<Icon />} /></M.Tabs>
    <M.Table aria-label="Parts on hand">
      <M.TableHead><M.TableRow><M.TableCell><M.Checkbox slotProps={{ input: { 'aria-label': 'All' } }} /></M.TableCell><M.TableCell sortDirection="asc"><M.TableSortLabel active>Part</M.TableSortLabel></M.TableCell><M.TableCell>Count</M.TableCell></M.TableRow></M.TableHead>
      <M.TableBody>
        {['Hinge', 'Latch'].map((part, i) => (
          <M.TableRow key={part}><M.TableCell><M.Checkbox /></M.TableCell><M.TableCell component="th" scope="row">{part}</M.TableCell><M.TableCell>{i + 3}</M.TableCell></M.TableRow>
        ))}
      </M.TableBody>
    </M.Table>
    <M.TablePagination component="div" count={40} page={0} rowsPerPage={10} onPageChange={() => {}} />
    <M.Pagination count={3} />
    <M.Accordion defaultExpanded><M.AccordionSummary expandIcon={<Icon />}>Shipping</M.AccordionSummary><M.AccordionDetails>Within two days</M.AccordionDetails></M.Accordion>
    <M.Accordion><M.AccordionSummary>Payment</M.AccordionSummary><M.AccordionDetails><M.Link href="/terms">Terms</M.Link></M.AccordionDetails></M.Accordion>
    <M.List subheader={<M.ListSubheader>Notices</M.ListSubheader>}><M.ListItem><M.ListItemButton><M.ListItemText primary="Recall" secondary="Monday" /></M.ListItemButton></M.ListItem><M.Divider component="li" /></M.List>
    {['Hinge', 'Latch'].map((part) => (
      <M.Card key={part}><M.CardHeader title={part} subheader="$4.00" /><M.CardActions><M.Button>Buy</M.Button></M.CardActions></M.Card>
    ))}
    <M.Stepper activeStep={1} nonLinear><M.Step><M.StepButton>Cart</M.StepButton></M.Step><M.Step><M.StepButton>Address</M.StepButton></M.Step></M.Stepper>
    <M.LinearProgress variant="determinate" value={25} aria-label="Counted" />
    <M.MenuList><M.MenuItem>Copy</M.MenuItem><M.MenuItem disabled>Paste</M.MenuItem></M.MenuList>
    <M.BottomNavigation showLabels value={0}><M.BottomNavigationAction label="Recent" icon={<Icon />} /></M.BottomNavigation>
    <M.Snackbar open message="One part changed" action={<M.Button>Undo</M.Button>} transitionDuration={0} />
    <M.Dialog open={open} transitionDuration={0}>
      <M.DialogTitle>Edit the hinge</M.DialogTitle>
      <M.DialogContent><M.DialogContentText>Counts are final.</M.DialogContentText><M.TextField label="New count" /></M.DialogContent>
      <M.DialogActions><M.Button>Cancel</M.Button><M.Button>Save</M.Button></M.DialogActions>
    </M.Dialog>
  </>
);

function App() {
  useEffect(() => void setTimeout(() => (document.title = 'MUI ready')), []);
  return <Page />;
}

createRoot(document.getElementById('root')).render(<App />);
