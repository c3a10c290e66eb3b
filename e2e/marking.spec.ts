import AxeBuilder from '@axe-core/playwright';
import { ANSWERS, handIn, KEY_TEXT } from '../src/marking/hand-ins.test-data';
import { expect, test } from './support/lab';
import { ClassView, fileOf, textsInZip, zipFile } from './support/marking';

const GRADEBOOK = `Student,ID,SIS User ID,Section,Lab 1 (5501)\r
    Points Possible,,,,20.00\r
"Okafor, Ada",4101,S001,A,\r
"Lind, Bo",4102,S002,A,3.00\r
"Park, Cy",4103,S003,A,\r
`;

const wrote = (written) => ({ answers: { ...ANSWERS, explain: { written } } });

test('a course site’s zip is marked by keyboard, through a reload, into its gradebook', async ({
  lab,
}) => {
  const view = new ClassView(lab);
  const zip = await zipFile('submissions.zip', {
    'okaforada_4101_90017_lab.json': handIn('Ada Okafor', 'S001', wrote('A first try.')),
    'okaforada_LATE_4101_90055_lab-1.json': handIn('Ada Okafor', 'S001', wrote('<b>The queue.')),
    'lindbo_4102_90018_lab.json': handIn('Bo Lind', 'S002', wrote('No idea.')),
    'parkcy_4103_90019_lab.json': '{"format":',
  });
  const key = fileOf('lab-1.md', KEY_TEXT);
  await lab.withoutWebGpu();
  await lab.go('#/class');
  await view.add([zip], '2 students');
  await expect(view.leftOut).toContainText(/parkcy.*cut short/);
  await expect(lab.page.getByRole('row', { name: /^parkcy 4103/ })).toContainText('was left out');
  await expect(view.row('Ada Okafor')).toContainText(/2026.*Late \(2 attempts\)/);
  await view.add([key, fileOf('grades.csv', GRADEBOOK)], 'The key is lab-1.md');
  await lab.page.getByLabel('mark from the students’ own figures').check();

  await lab.tab('Mark');
  await expect(view.answer).toContainText(/Ada Okafor.*<b>The queue.*Names the queue/);
  await view.mark(33);
  await expect(view.answer).toContainText(/Ada Okafor.*from 0 to 3/);
  await view.mark('2,5', 'Quote a number.');
  await expect(view.answer).toContainText('No idea.');
  expect((await new AxeBuilder({ page: lab.page }).analyze()).violations).toEqual([]);

  await lab.page.reload();
  await expect(view.row('Bo Lind')).toContainText('1 to mark');
  await lab.tab('Export');
  await expect(lab.button('Download the gradebook')).toBeDisabled();
  await lab.choose('Scale them, so that 10 becomes 20');
  expect(String(await view.download('Download the gradebook'))).toBe(
    GRADEBOOK.replace('S001,A,', 'S001,A,19.00'),
  );
  const pages = await textsInZip(await view.download('Download the feedback pages'));
  expect(pages['Ada-Okafor-S001.html']).toMatch(/9.5 of 10 points.*Quote a number/s);

  const saved = fileOf('marks.json', await view.download('Save the marks'));
  await lab.button('Clear').click();
  await lab.button('Erase the marks too').click();
  await expect(view.status).toHaveText('0 students.');
  await view.add([key, zip], '2 students');
  await lab.tab('Students');
  await expect(view.row('Ada Okafor')).toContainText('2 to mark');
  await view.add([saved], 'Opened 1 saved mark');
  await expect(view.row('Ada Okafor')).toContainText('9.5');

  await lab.button('Ada Okafor').click();
  await lab.button('Remove').first().click();
  await lab.button(/^Q4/).click();
  await expect(view.answer).toContainText(/A first try.*changed since you marked it. You gave 2.5/);
  await expect(view.points).toHaveValue('');
});
